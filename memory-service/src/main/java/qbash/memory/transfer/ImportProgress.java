package qbash.memory.transfer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.StoredText;

/** How far an import has come. It is stored with the documents that it counts, so it also says where to go on after a crash. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class ImportProgress {
    private static final int FAILURES_NAMED = 100;

    record Failure(String path, String error) {}

    record Warning(String path, String warning) {}

    /** The name of its file, or its page's address without the query, which may hold a key. */
    @Nullable
    String origin;

    int total;
    int done;
    int created;
    int updated;
    int unchanged;
    int archived;
    int kept;
    int conflicts;

    /** Only if the import stopped because these were too many. */
    @Nullable
    Integer wouldArchive;

    /** Hidden files and other kinds. They are not in the total. */
    int skipped;

    int failed;
    final List<Failure> failures = new ArrayList<>();
    final List<Warning> warnings = new ArrayList<>();

    /** Why the whole import failed. */
    @Nullable
    String error;

    void count(ImportChange.Outcome outcome) {
        switch (outcome) {
            case CREATED -> created++;
            case UPDATED -> updated++;
            case UNCHANGED -> unchanged++;
            case ARCHIVED -> archived++;
            case KEPT -> kept++;
            case SKIPPED -> skipped++;
            case CONFLICT -> conflicts++;
            case WOULD_ARCHIVE -> wouldArchive = requireNonNullElse(wouldArchive, 0) + 1;
        }
    }

    void fail(String path, String reason) {
        if (failed++ < FAILURES_NAMED) {
            failures.add(new Failure(StoredText.clean(path, 1_000), StoredText.clean(reason, 1_000)));
        }
    }

    void warn(String path, String warning) {
        if (warnings.size() < FAILURES_NAMED) {
            warnings.add(new Warning(StoredText.clean(path, 1_000), StoredText.clean(warning, 1_000)));
        }
    }

    /** A sync that is taken up again lists its files again. What it has changed stays counted. */
    void listAgain() {
        total = 0;
        done = 0;
        unchanged = 0;
        skipped = 0;
        failed = 0;
        failures.clear();
    }
}
