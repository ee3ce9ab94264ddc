package qbash.registry.catalog.folder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.memory.Language;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

@Singleton
class FolderForm implements ResourceForm<Folder> {
    record Spec(boolean searchableByAi, @Nullable Language language) {}

    private final FolderChangeNotifier notices;
    private final FolderModelService models;
    private final FolderSourceForm sources;

    FolderForm(FolderChangeNotifier notices, FolderModelService models, FolderSourceForm sources) {
        this.models = models;
        this.notices = notices;
        this.sources = sources;
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.FOLDER;
    }

    @Override
    public Folder create(Member owner) {
        return new Folder(owner);
    }

    @Override
    public void define(Folder folder, Draft draft, Edit edit, ValidationContext validation) {
        models.define(folder, draft.values().path("model"), edit, validation.at("model"));
        Spec wanted = draft.as(Spec.class);
        List<Object> before = List.of(summarize(folder), folder.sources());
        folder.searchableByAi = wanted.searchableByAi();
        folder.language = wanted.language();
        folder.followSources(sources.resolve(folder, draft.values().path("sources"), edit, validation));
        if (!before.equals(List.of(summarize(folder), folder.sources()))) {
            notices.add(folder, false, edit);
        }
    }

    @Override
    public ObjectNode describe(Folder folder, DelegatorNames delegators) {
        ObjectNode definition = summarize(folder).set("sources", sources.describe(folder, delegators));
        models.describe(folder, delegators).ifPresent(model -> definition.set("model", model));
        return definition;
    }

    @Override
    public ObjectNode summarize(Folder folder) {
        return Json.object(new Spec(folder.searchableByAi, folder.language()));
    }

    @Override
    public void restore(Folder folder, Edit edit, ValidationContext validation) {
        notices.add(folder, false, edit);
    }

    @Override
    public void release(Folder folder, Edit edit, ValidationContext validation) {
        notices.add(folder, true, edit);
    }
}
