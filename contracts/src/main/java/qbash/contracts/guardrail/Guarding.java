package qbash.contracts.guardrail;

import org.jspecify.annotations.Nullable;

/** What guardrails have to do with a run. One that began under none has none of these. */
public enum Guarding {
    /** Its output is checked before it is stored, and its steps and its log are masked. */
    GUARDED,
    /** It decides a check, so nothing is kept of what it is shown. */
    JUDGE,
    /** The same for one of the organization's checks, which therefore do not hold for it. */
    ORGANIZATIONS_JUDGE;

    public static boolean isJudge(@Nullable Guarding guarding) {
        return guarding == JUDGE || guarding == ORGANIZATIONS_JUDGE;
    }
}
