apiVersion: v2
name: qbash
description: Python tasks, connector accounts and memory folders behind one MCP address.
type: application
version: 0.1.0
appVersion: 0.1.0
# For the sleep before a stop.
kubeVersion: ">=1.30.0-0"
