package qbash.registry.catalog.definition;

import jakarta.ws.rs.QueryParam;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;

/** How resources are to be saved. */
public class EditOptions {

    @QueryParam("dry_run")
    protected boolean dryRun;

    @QueryParam("accept_new_tools")
    boolean acceptNewTools;

    @QueryParam("draft")
    boolean draft;

    @QueryParam("skip_tests")
    boolean skipTests;

    public boolean isDryRun() {
        return dryRun;
    }

    public void applyTo(Edit edit) {
        edit.acceptNewTools(acceptNewTools);
        edit.publish(Publishing.of(draft, skipTests));
    }
}
