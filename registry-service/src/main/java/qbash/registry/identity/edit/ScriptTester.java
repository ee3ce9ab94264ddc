package qbash.registry.identity.edit;

import java.util.Map;
import java.util.Optional;
import qbash.contracts.run.Program;
import qbash.contracts.service.Caller;

/** Runs the tests of code that has not been saved yet. Call it outside a transaction. */
public interface ScriptTester {

    /** Has a result for each key: why its tests did not pass, or nothing if they did. */
    <K> Map<K, Optional<String>> test(Caller caller, Map<K, Program> programs);
}
