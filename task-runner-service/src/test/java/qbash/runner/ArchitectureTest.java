package qbash.runner;

import org.junit.jupiter.api.Test;
import qbash.testing.Architecture;

class ArchitectureTest {
    @Test
    void followsTheRulesForEveryService() {
        Architecture.check("runner");
    }
}
