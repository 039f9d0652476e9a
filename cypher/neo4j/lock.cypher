// Takes the import lock until the transaction ends.
// No parameters.
MERGE (lock:WsdkgLock {id: 1})
SET lock.wsdkg = true, lock.taken = timestamp()
