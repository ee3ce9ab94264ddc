package qbash.token.outbound.egress;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

/** Which addresses an outbound call may connect to: public ones, and the ranges that the operator allows. */
record AddressRules(List<CidrAddress> allowedRanges, Set<Integer> refusedLoopbackPorts) {
    /** From IANA's registries of special-purpose addresses: all that is not globally reachable. */
    private static final List<CidrAddress> NOT_PUBLIC = ranges(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "::/3",
            "4000::/2",
            "8000::/1",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20");

    private static final CidrAddress NAT64 = ranges("64:ff9b::/96").getFirst();

    static List<CidrAddress> ranges(String... ranges) {
        return Stream.of(ranges).map(Inet::parseCidrAddress).toList();
    }

    boolean allows(InetAddress address, int port) {
        if (within(List.of(NAT64), address)) {
            byte[] bytes = address.getAddress();
            return allows(
                    Inet.getInet4Address(bytes[12] & 0xFF, bytes[13] & 0xFF, bytes[14] & 0xFF, bytes[15] & 0xFF), port);
        }
        if ((address.isLoopbackAddress() || address.isAnyLocalAddress()) && refusedLoopbackPorts.contains(port)) {
            return false;
        }
        return !within(NOT_PUBLIC, address) || within(allowedRanges, address);
    }

    static QbashException refusal(String host, int port) {
        return new QbashException(
                ErrorCode.ADDRESS_REFUSED,
                ("%s:%d is a private address or one of qbash's own ports, so it may not be called. "
                                + "An operator can allow a private range with QBASH_OUTBOUND_ALLOWED_RANGES.")
                        .formatted(host, port));
    }

    private static boolean within(List<CidrAddress> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(address));
    }
}
