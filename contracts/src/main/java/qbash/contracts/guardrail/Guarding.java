package qbash.contracts.guardrail;

/** What guardrails have to do with a run. One that began under none has neither of these. */
public enum Guarding {
    /** Its output is checked before it is stored, and its steps and its log are masked. */
    GUARDED,
    /** It decides a check. So none holds for it, and nothing is kept of what it is shown. */
    JUDGE
}
