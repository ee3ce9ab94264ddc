package qbash.registry.server;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;
import qbash.registry.organization.Member;
import qbash.registry.resource.Edit;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Place;

/** What one source is to serve after a save, and with whose access. */
record Lending(OperationSource source, ToolChoice choice, List<Operation> operations, UUID adderId, Place place) {
    /** Any editor can keep or narrow a source. Whoever adds or widens one needs the access, and becomes its adder. */
    static Lending decide(
            OperationSource source,
            ServerSpec.SourceSpec spec,
            @Nullable ServerSource earlier,
            Edit edit,
            Place place) {
        Member editor = edit.editor();
        ToolChoice choice = spec.choice();
        List<Operation> chosen = choice.select(source.operations());
        boolean mayLend = source.allows(editor, Permission.USE)
                && chosen.stream().allMatch(operation -> source.allows(editor, operation));

        UUID byDefault = editor.personId();
        boolean kept = false;
        if (earlier != null) {
            List<Operation> seen = earlier.seenAmong(chosen, source);
            // A source that has grown by itself must not lock out an editor who has no access to it.
            kept = seen.size() == chosen.size()
                    || (!mayLend && earlier.choice().tools().equals(choice.tools()));
            if (kept) {
                chosen = seen;
                byDefault = earlier.addedBy();
            }
        }
        Lending lending = new Lending(
                source, choice, chosen, edit.lender(spec.addedBy(), byDefault, place.at("added_by")), place);
        lending.check(edit, kept && lending.adderId.equals(byDefault));
        return lending;
    }

    private void check(Edit edit, boolean asBefore) {
        Optional<Member> adder = edit.roster().member(adderId).filter(member -> source.allows(member, Permission.USE));
        if (adder.filter(member -> operations.stream().allMatch(operation -> source.allows(member, operation)))
                .isPresent()) {
            return;
        }
        if (asBefore || !adderId.equals(edit.editor().personId())) {
            place.warn("%s lacks the access to %s, so it is not served in full; name yourself as added_by to take over"
                    .formatted(edit.roster().handle(adderId), source));
        } else if (adder.isPresent()) {
            place.forbid("you can only read %s, so choose 'tools: read'".formatted(source));
        } else {
            place.forbid("to serve more of %s, or to take it over, you need access to it".formatted(source));
        }
    }
}
