package qbash.registry.identity.edit;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import qbash.contracts.run.PackageSet;
import qbash.contracts.run.Program;
import qbash.contracts.run.ScriptApi;
import qbash.contracts.service.Caller;
import qbash.registry.shared.api.ValidationContext;
import qbash.registry.shared.client.ScriptChecker;

/** The Python that an edit saves. A runner is asked about it between two tries at the edit, while no transaction is open. */
public final class PendingScripts {
    private final Map<String, Optional<ScriptApi.Analysis>> analyses = new HashMap<>();
    private final Map<PackageSet, ScriptChecker.Resolution> resolutions = new HashMap<>();
    private final Set<String> unread = new LinkedHashSet<>();
    private final Set<PackageSet> unresolved = new LinkedHashSet<>();
    private final Map<Object, Optional<String>> testFailures = new HashMap<>();
    private final Map<Object, Program> untested = new HashMap<>();

    /** Rejects a syntax error. It gives nothing then, and nothing if no runner has answered. */
    public Optional<ScriptApi.Analysis> analyse(String source, ValidationContext validation) {
        Optional<ScriptApi.Analysis> analysis = analyses.getOrDefault(source, Optional.empty());
        if (!analyses.containsKey(source)) {
            unread.add(source);
        }
        analysis.map(ScriptApi.Analysis::fault)
                .ifPresent(fault -> validation.reject("line %d: %s".formatted(fault.line(), fault.text())));
        return analysis.filter(found -> found.fault() == null);
    }

    /** Whether it was asked about, and no runner could say. */
    public boolean isUnchecked(String source) {
        return analyses.containsKey(source) && analyses.get(source).isEmpty();
    }

    /** None if they cannot be resolved just now. */
    public List<String> resolve(PackageSet requirements, ValidationContext validation) {
        ScriptChecker.Resolution resolution = resolutions.get(requirements);
        if (resolution == null) {
            unresolved.add(requirements);
            return List.of();
        }
        if (resolution.failure() != null) {
            validation.warn("its packages' versions are not fixed until it is saved again. " + resolution.failure());
        }
        return resolution.packages();
    }

    /** Why its tests did not pass. Until they have run it gives nothing, and the edit is not committed. */
    public Optional<String> test(Object code, Program tests) {
        if (!testFailures.containsKey(code)) {
            untested.put(code, tests);
        }
        return testFailures.getOrDefault(code, Optional.empty());
    }

    boolean awaitsTests() {
        return !untested.isEmpty();
    }

    /** The answer to any other question may change what is to be tested. */
    void runTests(ScriptTester tester, Caller caller) {
        if (!hasQuestions() && awaitsTests()) {
            testFailures.putAll(tester.test(caller, untested));
        }
        untested.clear();
    }

    boolean awaitsVersions() {
        return !unresolved.isEmpty();
    }

    boolean hasQuestions() {
        return !unread.isEmpty() || !unresolved.isEmpty();
    }

    /** Returns whether the scripts are free of syntax errors. */
    boolean ask(ScriptChecker runner) {
        analyses.putAll(runner.analyse(unread));
        resolutions.putAll(runner.resolve(unresolved));
        unread.clear();
        unresolved.clear();
        return analyses.values().stream().flatMap(Optional::stream).allMatch(analysis -> analysis.fault() == null);
    }
}
