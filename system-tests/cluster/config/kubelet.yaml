apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: "@CONFIG@/pki/ca.crt"
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
protectKernelDefaults: true
oomScoreAdj: 0
maxOpenFiles: 20000
resolvConf: ""
clusterDNS: ["@ADDRESS@"]
clusterDomain: cluster.local
volumePluginDir: /var/lib/volume-plugins
# No image can be pulled again.
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 100Mi
  nodefs.available: 100Mi
