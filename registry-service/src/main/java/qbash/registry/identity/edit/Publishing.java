package qbash.registry.identity.edit;

/** What becomes of the changes that an edit makes to a task that exists. */
public enum Publishing {
    /** Callers get them, unless they change code whose tests fail. */
    TESTED,
    UNTESTED,
    /** They are a draft revision. */
    DRAFT;

    public static Publishing of(boolean draft, boolean skipTests) {
        return draft ? DRAFT : skipTests ? UNTESTED : TESTED;
    }
}
