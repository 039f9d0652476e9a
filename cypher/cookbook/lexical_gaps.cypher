// The commonest concepts that a language has no word for.
// $lang = "pl"
MATCH (ili:ILI)
WHERE ili.count >= 20
OPTIONAL MATCH (ili)<-[:HAS_ILI]-(own:Synset {lang: $lang})
WITH ili, count(own) AS synsets
WHERE synsets = 0
MATCH (ili)<-[:HAS_ILI]-(english:Synset {lang: "en"})
RETURN ili.pwn30 AS offset, ili.count AS tagged, english.gloss AS gloss
ORDER BY tagged DESC, offset
LIMIT 20
