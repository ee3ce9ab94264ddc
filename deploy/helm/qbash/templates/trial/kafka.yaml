{{ include "qbash.trialServer" (list $ "kafka" (dict
  "user" 1000
  "command" (list "sh" "-c" (.Files.Get "files/start-kafka"))
  "env" (dict "BROKER_HOST" (printf "%s.%s.svc" (include "qbash.name" (list $ "kafka")) .Release.Namespace))
  "data" "/var/lib/kafka/data")) }}
