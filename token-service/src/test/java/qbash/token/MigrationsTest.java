package qbash.token;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import qbash.testing.ReleasedMigrations;

class MigrationsTest {

    @Test
    void theLastReleaseCanRunOnTheNewSchema() throws Exception {
        assertThat(ReleasedMigrations.ofThisService().violations()).isEmpty();
    }
}
