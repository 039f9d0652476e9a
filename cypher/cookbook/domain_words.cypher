// The words of one language in an IRST domain.
// $domain = "economy"
// $lang = "ro"
MATCH (:Domain {id: $domain})<-[:IN_DOMAIN]-(synset:Synset {lang: $lang})
MATCH (synset)<-[:IN_SYNSET]-(:Sense)<-[:HAS_SENSE]-(word:Word)
RETURN DISTINCT word.lemma AS lemma
ORDER BY lemma
