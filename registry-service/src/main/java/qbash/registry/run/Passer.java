package qbash.registry.run;

import java.util.List;
import qbash.registry.file.StoredFile;
import qbash.registry.resource.ResourceKind;
import qbash.registry.task.Binding;

/** Whoever gives a run its inputs, and so decides which folders, accounts and files those can name. */
interface Passer {
    /** The bindings behind a name or an id; none if it is not theirs to pass. */
    List<Binding> lend(String input, ResourceKind kind, String reference);

    boolean mayPass(StoredFile file);
}
