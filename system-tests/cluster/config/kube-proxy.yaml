apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection:
  kubeconfig: "@CONFIG@/super-admin.conf"
mode: iptables
clusterCIDR: "@PODS@"
oomScoreAdj: 0
# Zero leaves the machine's own values alone.
conntrack:
  maxPerCore: 0
  min: 0
  tcpEstablishedTimeout: 0s
  tcpCloseWaitTimeout: 0s
