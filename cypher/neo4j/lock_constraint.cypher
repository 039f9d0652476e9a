// Makes the import lock a single node.
// No parameters.
CREATE CONSTRAINT wsdkg_lock IF NOT EXISTS FOR (lock:WsdkgLock) REQUIRE lock.id IS UNIQUE
