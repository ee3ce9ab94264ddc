package qbash.registry.account;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import qbash.common.credential.Connection;
import qbash.common.operation.Operation;
import qbash.registry.organization.Member;
import qbash.registry.resource.Place;
import qbash.registry.resource.Resources;
import qbash.registry.resource.Saved;
import qbash.registry.secret.Secrets;

/** Saves connector accounts. */
@Singleton
public class Accounts {
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Pattern LIKE_A_REFERENCE =
            Pattern.compile("(?i)\\$secret|\\$\\{|\\{\\{|\\bsecrets?\\.|\\$[A-Z_]{3,}\\s*$");
    private static final Set<String> OWN_HEADERS =
            Set.of("host", "connection", "content-length", "content-type", "transfer-encoding", "mcp-session-id");

    private final Resources resources;
    private final Secrets secrets;

    Accounts(Resources resources, Secrets secrets) {
        this.resources = resources;
        this.secrets = secrets;
    }

    /** Without {@code discovered} operations, the account keeps those that it had. */
    public Saved<Account> save(Member member, AccountSpec spec, Optional<List<Operation>> discovered, Place place) {
        checkUrl(spec.url(), place.at("url"));
        spec.headers()
                .keySet()
                .forEach(name -> checkHeader(name, place.at("headers").at(name)));
        warnOfMistypedReference(spec.url(), place.at("url"));
        spec.headers()
                .forEach((name, value) ->
                        warnOfMistypedReference(value, place.at("headers").at(name)));
        claimSecrets(member, spec, place);
        Optional<Account> existing = resources.byName(Account.class, member.organizationId(), spec.name());
        return resources.save(
                member,
                existing,
                () -> new Account(member, spec.name()),
                account -> account.change(spec, discovered),
                place);
    }

    public void claimSecrets(Member member, AccountSpec spec, Place place) {
        for (String secret : spec.connection().secretNames()) {
            if (!Connection.SECRET_NAME.matcher(secret).matches()
                    || secrets.claim(member, secret).isEmpty()) {
                place.reject("you cannot refer to the secret " + secret);
            }
        }
    }

    public UUID idOf(Member member, AccountSpec saved) {
        return resources
                .byName(Account.class, member.organizationId(), saved.name())
                .orElseThrow()
                .id();
    }

    /** The messages never repeat the URL, which may hold a key. */
    private static void checkUrl(String url, Place place) {
        try {
            URI address = new URI(url);
            String authority = requireNonNullElse(address.getRawAuthority(), "");
            if (Connection.SECRET_REFERENCE.matcher(authority).find() || authority.contains("@")) {
                place.reject("a credential can go in the path, the query or a header, but not before or in the host");
            } else if (!List.of("http", "https").contains(String.valueOf(address.getScheme()))
                    || address.getHost() == null
                    || address.getPort() > 0xFFFF) {
                place.reject("must be an http:// or https:// address with a valid host and port");
            }
        } catch (URISyntaxException e) {
            place.reject("is not a URL like https://host/path: " + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    private static void warnOfMistypedReference(String text, Place place) {
        if (LIKE_A_REFERENCE
                .matcher(Connection.SECRET_REFERENCE.matcher(text).replaceAll(""))
                .find()) {
            place.warn("this is sent as it is written; a reference to a secret has the form $secret.NAME");
        }
    }

    private static void checkHeader(String name, Place place) {
        if (!HEADER_NAME.matcher(name).matches()) {
            place.reject("is not a valid header name");
        } else if (OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            place.reject("is a header that qbash sets itself");
        }
    }
}
