package qbash.registry.run;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import qbash.registry.file.StoredFile;
import qbash.registry.organization.Member;
import qbash.registry.resource.Permission;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;
import qbash.registry.task.Binding;
import qbash.registry.task.Trigger;

/** The three kinds of {@link Passer}. */
@Singleton
class Passers {
    private final Resources resources;
    private final RunAccess access;

    Passers(Resources resources, RunAccess access) {
        this.resources = resources;
        this.access = access;
    }

    /** What they can use themselves. */
    Passer person(Member member) {
        return new Passer() {
            @Override
            public List<Binding> lend(String input, ResourceKind kind, String reference) {
                return resources
                        .find(kind, member.organizationId(), reference)
                        .filter(resource -> resource.allows(member, Permission.USE))
                        .map(resource -> Binding.whole(resource.id(), member.personId()))
                        .stream()
                        .toList();
            }

            @Override
            public boolean mayPass(StoredFile file) {
                return access.allows(member, file);
            }
        };
    }

    /** What it has itself, and no more of it. */
    Passer parent(Run run) {
        return new Passer() {
            @Override
            public List<Binding> lend(String input, ResourceKind kind, String reference) {
                return resources.find(kind, run.starter().organizationId(), reference).stream()
                        .flatMap(resource -> access.bindings(run).stream()
                                .filter(binding -> binding.resourceId().equals(resource.id())))
                        .toList();
            }

            @Override
            public boolean mayPass(StoredFile file) {
                return RunAccess.allows(run, file);
            }
        };
    }

    /** What its maker chose. Whoever sends it an event can pass a file only by its content. */
    static Passer trigger(Trigger trigger) {
        return new Passer() {
            @Override
            public List<Binding> lend(String input, ResourceKind kind, String reference) {
                return Stream.ofNullable(trigger.lent().get(input))
                        .map(id -> Binding.whole(id, trigger.makerId()))
                        .toList();
            }

            @Override
            public boolean mayPass(StoredFile file) {
                return false;
            }
        };
    }
}
