package qbash.runtime.network;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.network.Proxies;

@Singleton
class NetworkProducer {

    @Produces
    @Singleton
    OutboundNetwork network(NetworkSettings settings) {
        return new OutboundNetwork(new Proxies(System.getenv()), settings.trustedCertificates());
    }
}
