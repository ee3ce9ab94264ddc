{{ include "qbash.trialServer" (list $ "postgres" (dict
  "user" 999
  "command" (list "sh" "-c" (.Files.Get "files/start-postgres"))
  "keys" (list "POSTGRES_PASSWORD" "REGISTRY_DATABASE_PASSWORD" "MEMORY_DATABASE_PASSWORD" "TOKEN_DATABASE_PASSWORD")
  "env" (dict "PGHOST" "/tmp" "PGUSER" "postgres")
  "data" "/var/lib/postgresql")) }}
