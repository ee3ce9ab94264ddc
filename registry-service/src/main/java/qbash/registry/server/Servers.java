package qbash.registry.server;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.common.operation.Operation;
import qbash.common.text.StoredText;
import qbash.registry.account.Account;
import qbash.registry.folder.Folder;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Place;
import qbash.registry.resource.Resources;
import qbash.registry.resource.Saved;
import qbash.registry.task.Task;

/** Finds and saves servers. */
@Singleton
public class Servers {
    private final Resources resources;
    private final ServerSettings settings;

    Servers(Resources resources, ServerSettings settings) {
        this.resources = resources;
        this.settings = settings;
    }

    /** In any organization: a server's address has only its slug. */
    public Optional<Server> bySlug(String slug) {
        return StoredText.isStorable(slug)
                ? resources.find("from Server where slug = ?1", slug).singleResultOptional()
                : Optional.empty();
    }

    /** {@code unreadAccounts} are those whose upstream could not be asked, so that their operations are in doubt. */
    public Saved<Server> save(Member member, ServerSpec spec, Set<UUID> unreadAccounts, Place place) {
        List<SourceLayout.Request> requests = new ArrayList<>();
        Set<UUID> added = new HashSet<>();
        place.each(
                "sources",
                spec.sources(),
                (sourceSpec, at) -> find(member, sourceSpec, at).ifPresent(source -> {
                    if (!added.add(source.id())) {
                        at.reject("'%s' is listed twice".formatted(source.name()));
                    }
                    if (!unreadAccounts.contains(source.id())) {
                        checkOperationNames(source, sourceSpec.choice(), at);
                    }
                    requests.add(new SourceLayout.Request(source, sourceSpec.choice(), at));
                }));
        Consumer<Server> change = server -> {
            server.change(spec, SourceLayout.arrange(member, server.sources(), requests));
            checkSize(server, place.at("sources"));
        };
        return resources.save(member, bySlug(spec.slug()), () -> new Server(member, spec), change, place.at("slug"));
    }

    private Optional<? extends OperationSource> find(Member member, ServerSpec.SourceSpec spec, Place place) {
        if (Stream.of(spec.task(), spec.folder(), spec.account())
                        .filter(Objects::nonNull)
                        .count()
                != 1) {
            place.reject("a source has exactly one of 'task', 'folder' and 'account'");
            return Optional.empty();
        }
        if (spec.task() != null) {
            return resources.refer(Task.class, member, spec.task(), place.at("task"));
        }
        if (spec.folder() != null) {
            return resources.refer(Folder.class, member, spec.folder(), place.at("folder"));
        }
        return resources.refer(Account.class, member, requireNonNull(spec.account()), place.at("account"));
    }

    private static void checkOperationNames(OperationSource source, ToolChoice choice, Place place) {
        Set<String> offered =
                source.operations().stream().map(Operation::name).collect(Collectors.toCollection(TreeSet::new));
        BiConsumer<String, Place> check = (name, at) -> {
            if (offered.isEmpty()) {
                at.warn("'%s' has no known operations yet, so '%s' is not served".formatted(source.name(), name));
            } else if (!offered.contains(name)) {
                String some = offered.stream().limit(30).collect(Collectors.joining(", "));
                at.reject("'%s' has no operation '%s'; it offers %s".formatted(source.name(), name, some));
            }
        };
        place.each("tools", choice.listedNames(), check);
        choice.overrides()
                .keySet()
                .forEach(name -> check.accept(name, place.at("overrides").at(name)));
    }

    private void checkSize(Server server, Place place) {
        int tools = server.sources().stream()
                .mapToInt(source -> source.served().size())
                .sum();
        if (tools > settings.maxTools()) {
            place.reject("these are %d tools, and the limit for a server is %d".formatted(tools, settings.maxTools()));
        }
    }
}
