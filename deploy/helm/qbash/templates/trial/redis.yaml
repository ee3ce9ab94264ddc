{{- /* Redis holds only wake-ups, so it keeps nothing on disk. */}}
{{ include "qbash.trialServer" (list $ "redis" (dict
  "user" 999
  "command" (list "redis-server" "--save" "" "--requirepass" "$(REDIS_PASSWORD)")
  "keys" (list "REDIS_PASSWORD"))) }}
