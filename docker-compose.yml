# Neo4j with Graph Data Science, reachable only from this machine:
#   NEO4J_PASSWORD=... docker compose up -d
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports:
      - "127.0.0.1:7687:7687"
      - "127.0.0.1:7474:7474"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}"
      NEO4J_PLUGINS: '["graph-data-science"]'
      # An import switches generations in one transaction, which must fit in the heap.
      NEO4J_server_memory_heap_max__size: 6g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: ["CMD-SHELL", "wget -q --spider http://localhost:7474 || exit 1"]
      interval: 10s
      retries: 12

volumes:
  neo4j-data:
