package qbash.registry.catalog.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Tool;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.BindingResolver;
import qbash.registry.catalog.task.Task;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ValidationContext;

/** Saves and describes apps. */
@Singleton
public class AppForm implements ResourceForm<App> {
    private static final String[] VERSIONED = {"html", "html_file", "design", "collections", "uses", "tools"};
    private static final int MAX_SLUG_LENGTH = 63;

    private final ResourceRepository resources;
    private final AppRepository apps;
    private final BindingResolver bindings;
    private final AppTools tools;
    private final AppPages pages;

    AppForm(
            ResourceRepository resources,
            AppRepository apps,
            BindingResolver bindings,
            AppTools tools,
            AppPages pages) {
        this.resources = resources;
        this.apps = apps;
        this.bindings = bindings;
        this.tools = tools;
        this.pages = pages;
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.APP;
    }

    @Override
    public App create(Member owner) {
        return new App(owner);
    }

    @Override
    public void define(App app, Draft draft, Edit edit, ValidationContext validation) {
        defineSlug(
                app,
                draft.values().path("slug").asText(app.slug.isEmpty() ? freeSlugFor(app) : app.slug),
                edit,
                validation.at("slug"));
        if (!draft.touches(VERSIONED)) {
            return;
        }
        JsonNode given = draft.values();
        String html = requireText("html", draft, validation);
        String design = designOf(app, given.path("design").asText(AppPages.PLAIN), edit, validation.at("design"));
        Map<String, AppDefinition.Sharing> collections = new TreeMap<>();
        given.path("collections")
                .forEachEntry(
                        (name, sharing) -> collections.put(name, Json.convert(sharing, AppDefinition.Sharing.class)));
        List<UUID> toolIds = toolIdsOf(app, given, validation);
        Function<List<Binding>, AppRevision.Content> contentWith =
                bound -> new AppRevision.Content(html, new AppDefinition(design, collections, bound, toolIds));
        boolean asDraft = edit.publishing() == Publishing.DRAFT;
        Optional<AppRevision.Content> before =
                (asDraft ? app.draft().or(app::published) : app.published()).map(AppRevision::content);
        AppRevision.Content content = contentWith.apply(bindings.resolve(
                app,
                app.bindings(),
                given.path("uses"),
                bound -> !before.equals(Optional.of(contentWith.apply(bound))),
                edit,
                validation.at("uses")));
        if (content.definition().bindings().stream()
                .anyMatch(binding -> binding.eachCaller() || binding.unsupervised() != null)) {
            validation
                    .at("uses")
                    .reject(
                            "'each_caller' and 'unsupervised' are for a task's bindings; a page never acts with its viewer's own accounts");
        }
        Optional<AppRevision> earlierDraft = app.draft();
        if (asDraft) {
            app.saveDraft(edit.editor(), content);
        } else {
            app.publish(edit.editor(), content);
            earlierDraft
                    .filter(replaced -> app.draft().isEmpty()
                            && replaced.number() != app.latest().number())
                    .ifPresent(replaced ->
                            validation.warn("this takes the place of the draft, which stays in the history as revision "
                                    + replaced.number()));
        }
    }

    static String requireText(String key, Draft draft, ValidationContext validation) {
        if (draft.values().has(key + "_file")) {
            validation
                    .at(key + "_file")
                    .reject("only `qbash apply` can read a file; send its text as '%s'".formatted(key));
        } else if (!draft.values().has(key)) {
            validation.reject("'%1$s' is required, or in a manifest '%1$s_file'".formatted(key));
        }
        return draft.values().path(key).asText();
    }

    public static String slugFor(String name) {
        String words = String.join("-", ToolNames.words(name));
        return words.isEmpty()
                ? "app-"
                        + Tokens.hash(name)
                                .substring(0, 6)
                                .toLowerCase(Locale.ROOT)
                                .replace('_', '-')
                : words.substring(0, Math.min(words.length(), MAX_SLUG_LENGTH));
    }

    private String freeSlugFor(App app) {
        String slug = slugFor(app.name());
        return apps.findBySlug(app.organizationId(), slug, app).isEmpty()
                ? slug
                : "%.58s-%.4s".formatted(slug, app.id());
    }

    private void defineSlug(App app, String slug, Edit edit, ValidationContext validation) {
        if (slug.equals(app.slug)) {
            return;
        }
        if (!app.allows(edit.editor(), Permission.MANAGE)) {
            validation.forbid("only the app's owner or an administrator can change its address");
        }
        app.slug = slug;
        requireOwnSlug(app, validation);
    }

    private void requireOwnSlug(App app, ValidationContext validation) {
        if (apps.findBySlug(app.organizationId(), app.slug, app).isPresent()) {
            validation.reject(ErrorCode.ALREADY_EXISTS, "another app has the slug '%s'".formatted(app.slug));
        }
    }

    private String designOf(App app, String name, Edit edit, ValidationContext validation) {
        return AppPages.BUILT_IN_DESIGNS.contains(name)
                ? name
                : resources
                        .refer(ResourceKind.DESIGN, name, app, edit.editor(), validation)
                        .map(design -> design.id().toString())
                        .orElse(AppPages.PLAIN);
    }

    private List<UUID> toolIdsOf(App app, JsonNode given, ValidationContext validation) {
        Set<String> used = given.at("/uses/tasks")
                .valueStream()
                .map(task -> task.path("name").asText(task.asText()))
                .collect(Collectors.toSet());
        List<UUID> ids = new ArrayList<>();
        validation.each(
                "tools", given.path("tools").valueStream().map(JsonNode::asText).toList(), (name, at) -> {
                    if (used.contains(name)) {
                        resources
                                .byKey(ResourceKind.TASK, app.organizationId(), name)
                                .ifPresent(task -> ids.add(task.id()));
                    } else {
                        at.reject("'%s' is not under uses.tasks".formatted(name));
                    }
                });
        return List.copyOf(ids);
    }

    /** A draft goes on from the draft before it. */
    @Override
    public ObjectNode unpublishedChanges(App app, ObjectNode given, Edit edit) {
        return edit.publishing() == Publishing.DRAFT
                ? contentOf(app, app.latest(), DelegatorNames.UNNAMED)
                : Json.object();
    }

    @Override
    public ObjectNode describe(App app, DelegatorNames delegators) {
        return Json.object()
                .put("slug", app.slug)
                .setAll(contentOf(app, app.inUse().findFirst().orElseThrow(), delegators));
    }

    /** Every key that a revision holds. What has been deleted since is left out. */
    public ObjectNode contentOf(App app, AppRevision revision, DelegatorNames delegators) {
        AppDefinition definition = revision.definition();
        ObjectNode content =
                Json.object().put("html", revision.html()).put("design", pages.designName(app, definition));
        content.set("collections", Json.tree(definition.collections()));
        content.set("uses", bindings.describe(app.organizationId(), definition.bindings(), delegators));
        return content.set(
                "tools",
                Json.tree(definition.toolIds().stream()
                        .flatMap(id -> resources.byId(Task.class, app.organizationId(), id).stream())
                        .map(Task::name)
                        .toList()));
    }

    @Override
    public ObjectNode summarize(App app) {
        ObjectNode summary = Json.object().put("slug", app.slug).put("url", pages.urlOf(app));
        app.published().ifPresent(revision -> summary.put("revision", revision.number()));
        return summary;
    }

    @Override
    public ObjectNode inspect(App app, MemberDirectory directory) {
        ObjectNode state = Json.object();
        state.set(
                "page_tools",
                Json.tree(tools.ofPage(app, true, directory::member).stream()
                        .map(Tool::name)
                        .toList()));
        state.set("page_errors", Json.tree(apps.findPageErrors(app.latest())));
        if (app.draft().isPresent()) {
            state.put("draft_revision", app.latest().number())
                    .set("draft", contentOf(app, app.latest(), directory::handle));
        }
        return state;
    }

    @Override
    public void restore(App app, Edit edit, ValidationContext validation) {
        requireOwnSlug(app, validation);
    }
}
