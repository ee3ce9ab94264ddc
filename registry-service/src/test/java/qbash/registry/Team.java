package qbash.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.UUID;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.operation.Admission;
import qbash.common.operation.PackageKey;
import qbash.common.operation.ServerArea;
import qbash.common.operation.Tool;
import qbash.common.operation.ToolPackage;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.testing.InternalCalls;

/** A new organization, and the gateway's requests on behalf of its people. */
final class Team {
    final Caller administrator;
    final Caller author;
    final Caller colleague;
    /** Slugs are shared by all organizations. {@code SLUG} in a manifest stands for this one. */
    final String slug = "s" + UUID.randomUUID();

    Team(Members members) {
        UUID organization = members.createOrganization("Team");
        administrator = members.add(organization, "Administrator", Member.Role.ADMINISTRATOR);
        author = members.add(organization, "Author", Member.Role.MEMBER);
        colleague = members.add(organization, "Colleague", Member.Role.MEMBER);
    }

    static RequestSpecification as(Caller caller) {
        return InternalCalls.from(Service.GATEWAY).header(Caller.HEADER, caller.toString());
    }

    ValidatableResponse apply(Caller caller, String manifest) {
        return as(caller)
                .body(manifest.replace("SLUG", slug).getBytes(UTF_8))
                .post("/api/v1/manifest/apply")
                .then();
    }

    ValidatableResponse apply(String manifest) {
        return apply(author, manifest);
    }

    ValidatableResponse admit(Caller caller) {
        return InternalCalls.post(
                Service.GATEWAY,
                "/internal/admissions/server",
                new Admission.ToServer(caller, ServerArea.EXECUTION, slug, null));
    }

    List<Tool> tools() {
        PackageKey key =
                InternalCalls.read(admit(administrator), Admission.class).packageKey();
        return InternalCalls.read(InternalCalls.post(Service.GATEWAY, "/internal/packages", key), ToolPackage.class)
                .tools();
    }

    List<String> toolNames() {
        return tools().stream().map(Tool::name).toList();
    }
}
