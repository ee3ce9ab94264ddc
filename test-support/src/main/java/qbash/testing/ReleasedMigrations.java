package qbash.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a service's migrations to what the last release can run beside. It applies them to a real database and compares
 * the catalog before and after, so it does not matter how a change is spelled.
 */
public record ReleasedMigrations(Path folder, Path list) {

    /** How a migration says that the last release neither reads nor writes a table, or a column of one. */
    private static final Pattern RETIRED = Pattern.compile("(?m)^-- No longer used: (\\S+)$");

    /** With the table's and the column's numbers, which tell one that was dropped and made again from the first. */
    private static final String COLUMNS = """
            select relname, attname, attrelid || ' ' || attnum || ' ' || format_type(atttypid, atttypmod), attnotnull,
                   atthasdef or attidentity <> ''
            from pg_attribute join pg_class on pg_class.oid = attrelid
            where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and attnum > 0 and not attisdropped
            order by 1, 2
            """;

    private record Column(String table, String name, String identity, boolean notNull, boolean hasDefault) {

        boolean isRequired() {
            return notNull && !hasDefault;
        }
    }

    /** Of the module whose tests are running. */
    public static ReleasedMigrations ofThisService() {
        return new ReleasedMigrations(
                Path.of("src/main/resources/db/migration"), Path.of("src/test/resources/released-migrations.sha256"));
    }

    public List<String> violations() throws IOException, GeneralSecurityException {
        List<String> violations = new ArrayList<>();
        List<Path> released = new ArrayList<>();
        for (String line : Files.readAllLines(list)) {
            String[] checksumAndName = line.split(" +", 2);
            Path file = folder.resolve(checksumAndName[1]);
            released.add(file);
            if (!Files.exists(file) || !checksum(file).equals(checksumAndName[0])) {
                violations.add(file.getFileName() + " has been released, and must not change");
            }
        }
        List<Path> fresh;
        try (Stream<Path> files = Files.list(folder)) {
            fresh = files.filter(file -> !released.contains(file)).toList();
        }
        return violations.isEmpty() && !fresh.isEmpty() ? breaks(script(released), script(fresh)) : violations;
    }

    public static String checksum(Path file) throws IOException, GeneralSecurityException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    }

    private static String script(List<Path> files) throws IOException {
        StringBuilder script = new StringBuilder();
        for (Path file : files.stream()
                .sorted(Comparator.comparingInt(ReleasedMigrations::version))
                .toList()) {
            script.append(Files.readString(file)).append(";\n");
        }
        return script.toString();
    }

    private static int version(Path file) {
        return Integer.parseInt(file.getFileName().toString().replaceFirst("V(\\d+)__.*", "$1"));
    }

    private static List<String> breaks(String released, String fresh) {
        TestDatabase database = TestDatabase.create();
        database.asSuperuser("create extension vector");
        database.sql(released);
        Map<String, Column> before = columns(database);
        database.sql(fresh);
        Map<String, Column> after = columns(database);
        Set<String> tables = before.values().stream().map(Column::table).collect(Collectors.toSet());
        Set<String> retired =
                RETIRED.matcher(fresh).results().map(found -> found.group(1)).collect(Collectors.toSet());

        List<String> breaks = new ArrayList<>();
        before.forEach((name, old) -> {
            Column now = after.get(name);
            if (now == null || !now.identity().equals(old.identity())) {
                if (!retired.contains(name) && !retired.contains(old.table())) {
                    breaks.add(name + " is dropped, renamed or retyped");
                }
            } else if ((now.notNull() && !old.notNull()) || (now.isRequired() && !old.isRequired())) {
                breaks.add(name + " becomes required");
            }
        });
        after.forEach((name, now) -> {
            if (!before.containsKey(name) && tables.contains(now.table()) && now.isRequired()) {
                breaks.add(name + " is required and has no default");
            }
        });
        return breaks;
    }

    private static Map<String, Column> columns(TestDatabase database) {
        return database.sql(COLUMNS)
                .lines()
                .map(line -> line.split("\\|", -1))
                .map(row -> new Column(row[0], row[1], row[2], row[3].equals("t"), row[4].equals("t")))
                .collect(Collectors.toMap(column -> column.table() + "." + column.name(), column -> column));
    }
}
