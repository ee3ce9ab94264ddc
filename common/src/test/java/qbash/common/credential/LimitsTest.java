package qbash.common.credential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import qbash.common.json.Json;

class LimitsTest {
    @Test
    void everyScopeSurvivesTheHeaderUnderItsPublicName() {
        Limits all = new Limits(Set.of(Scope.values()), null);

        assertThat(Json.text(all)).contains("\"mcp:tools:call\"", "\"api:read\"", "\"api:write\"");
        assertThat(Limits.valueOf(Json.text(all))).isEqualTo(all);
    }
}
