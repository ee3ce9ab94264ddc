package qbash.gateway;

import org.junit.jupiter.api.Test;
import qbash.testing.Architecture;

class ArchitectureTest {
    @Test
    void followsTheRulesForEveryService() {
        Architecture.check("gateway");
    }
}
