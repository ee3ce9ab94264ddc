package qbash.registry.catalog.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import qbash.contracts.json.Json;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

@Singleton
class DesignForm implements ResourceForm<Design> {
    @Override
    public ResourceKind kind() {
        return ResourceKind.DESIGN;
    }

    @Override
    public Design create(Member owner) {
        return new Design(owner);
    }

    @Override
    public void define(Design design, Draft draft, Edit edit, ValidationContext validation) {
        if (AppPages.BUILT_IN_DESIGNS.contains(design.name())) {
            validation.at("name").reject("is that of a built-in design system");
        }
        design.css = AppForm.requireText("css", draft, validation);
    }

    @Override
    public ObjectNode describe(Design design, DelegatorNames delegators) {
        return Json.object().put("css", design.css);
    }
}
