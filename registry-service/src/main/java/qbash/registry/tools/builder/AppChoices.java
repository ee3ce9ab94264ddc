package qbash.registry.tools.builder;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import qbash.contracts.connector.ConnectorType;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.app.AppPages;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;

/** What the person chooses once they have approved a plan. The platform asks, and holds the build to the answers. */
@Singleton
class AppChoices {
    static final String DESIGN = "design";
    static final String DATABASE = "database";
    static final String BUILT_IN_STORE = "built-in";
    static final String AS_TOOL = "tool";
    static final String AS_ENDPOINT = "endpoint";

    record Choice(String key, String question, List<String> options) {}

    private final ResourceRepository resources;

    AppChoices(ResourceRepository resources) {
        this.resources = resources;
    }

    static String keyOf(String task) {
        return "publish " + task;
    }

    Optional<Choice> next(AppBuild build, Member member) {
        AppBuild.Plan plan = build.plan();
        if (plan == null || !build.approved()) {
            return Optional.empty();
        }
        Stream<String> designs =
                resources.usable(ResourceKind.DESIGN, member, "").map(Resource::name);
        Stream<String> databases = resources
                .usable(ResourceKind.ACCOUNT, member, "")
                .filter(account -> ((Account) account).type() == ConnectorType.POSTGRES)
                .map(Resource::name);
        return Stream.concat(
                        Stream.of(
                                new Choice(
                                        DESIGN,
                                        "Which design system should the app have?",
                                        Stream.concat(AppPages.BUILT_IN_DESIGNS.stream(), designs)
                                                .toList()),
                                new Choice(
                                        DATABASE,
                                        "Where should the app keep its data: in the built-in store, or in a Postgres account?",
                                        Stream.concat(Stream.of(BUILT_IN_STORE), databases)
                                                .toList())),
                        plan.tasks().stream()
                                .map(task -> new Choice(
                                        keyOf(task.name()),
                                        "Should the task '%s' stay private to the app, or also be published as a tool or as a REST endpoint?"
                                                .formatted(task.name()),
                                        List.of("private", AS_TOOL, AS_ENDPOINT))))
                .filter(choice -> !build.choices().containsKey(choice.key()))
                .findFirst();
    }
}
