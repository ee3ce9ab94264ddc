package qbash.cli.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import qbash.cli.CommandException;
import qbash.contracts.json.Json;
import qbash.deploy.Disk;

/** What {@code qbash login} leaves for later commands, in a file that only its owner can read. */
public record SavedLogin(String url, String key) {
    public static Optional<SavedLogin> read() {
        return Disk.read(file()).map(text -> {
            try {
                return Json.MAPPER.readValue(text, SavedLogin.class);
            } catch (JsonProcessingException damaged) {
                throw new CommandException(file() + " is damaged. Delete it, and run qbash login again.");
            }
        });
    }

    public void save() throws IOException {
        Files.createDirectories(requireNonNull(file().getParent()));
        Disk.write(file(), Json.text(this));
    }

    public static void delete() throws IOException {
        Files.deleteIfExists(file());
    }

    public QbashClient connect() {
        return QbashClient.withKey(url, key);
    }

    private static Path file() {
        Map<String, String> environment = System.getenv();
        String home = environment.getOrDefault("QBASH_HOME", "");
        String settings = environment.getOrDefault(
                "XDG_CONFIG_HOME", environment.getOrDefault("HOME", System.getProperty("user.home")) + "/.config");
        return (home.isEmpty() ? Path.of(settings, "qbash") : Path.of(home)).resolve("login.json");
    }

    @Override
    public String toString() {
        return "a login at " + url;
    }
}
