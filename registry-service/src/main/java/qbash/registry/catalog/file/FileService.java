package qbash.registry.catalog.file;

import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.text.Ids;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Window;
import qbash.registry.identity.member.OrganizationSettings;

/** Files in Postgres, in parts, so that uploads and downloads can stream. Access is for the caller to check. */
@Singleton
@Transactional
public class FileService {
    /** What is begun and not completed within this time is deleted. */
    private static final Duration TIME_TO_COMPLETE = Duration.ofHours(12);

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final FileRepository files;
    private final FileSettings settings;
    private final OrganizationSettings organizations;

    FileService(FileRepository files, FileSettings settings, OrganizationSettings organizations) {
        this.files = files;
        this.settings = settings;
        this.organizations = organizations;
    }

    public StoredFile begin(StoredFile file) {
        files.persistAndFlush(new FileRow(file, Instant.now().plus(TIME_TO_COMPLETE)));
        return file;
    }

    /** Returns the file as it is with this part. */
    public StoredFile append(StoredFile file, byte[] part, boolean last) {
        StoredFile grown = file.sized(file.size() + part.length);
        requireWithin(grown.size(), settings.maxSize(), "The file is over the limit of %s.");
        FileRow row = files.findByIdOptional(file.id()).orElseThrow(FileService::notFound);
        if (part.length > 0) {
            files.appendPart(file, part);
        }
        row.size = grown.size();
        row.complete = last;
        if (last) {
            row.expiresAt = file.runId() == null ? Instant.now().plus(settings.retention()) : null;
        }
        if (file.runId() != null) {
            requireRoom(file.runId());
        }
        Long cap = organizations.caps(file.organizationId()).storedFilesMb();
        if (cap != null && files.bytesOf(file.organizationId()) > cap << 20) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The organization's files would be over its cap of %d MiB. Delete some, or have an administrator raise stored_files_mb."
                            .formatted(cap));
        }
        return grown;
    }

    public StoredFile storeWhole(StoredFile file, byte[] content) {
        begin(file);
        return append(file.sized(0), content, true);
    }

    private void requireRoom(UUID runId) {
        FileRepository.Usage used = files.usageOfRun(runId);
        if (used.files() > settings.maxRunFiles()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED, "A run can have at most %d files.".formatted(settings.maxRunFiles()));
        }
        requireWithin(used.bytes(), settings.maxRunSize(), "The run's files together are over the limit of %s.");
    }

    private static void requireWithin(long bytes, MemorySize limit, String refusal) {
        if (bytes > limit.asLongValue()) {
            throw new QbashException(ErrorCode.TOO_LARGE, refusal.formatted(Sizes.describe(limit.asLongValue())));
        }
    }

    public Optional<StoredFile> find(UUID organizationId, String id) {
        return Ids.parse(id)
                .flatMap(files::findComplete)
                .map(FileRow::asStored)
                .filter(file -> file.organizationId().equals(organizationId));
    }

    /** One that a run, or with none a connector, is still writing. It is locked, so that parts go in one at a time. */
    public Optional<StoredFile> unfinished(@Nullable UUID runId, String id) {
        return Ids.parse(id)
                .flatMap(files::lockIncomplete)
                .map(FileRow::asStored)
                .filter(file -> Objects.equals(runId, file.runId()));
    }

    public List<StoredFile> ofRun(UUID runId) {
        return files.findCompleteOfRun(runId).stream().map(FileRow::asStored).toList();
    }

    /** The part that begins at a position. There is none at the end. */
    public byte[] part(StoredFile file, long position) {
        if (position == file.size()) {
            return new byte[0];
        }
        return files.findPart(file, position).orElseThrow(FileService::notFound);
    }

    public byte[] content(StoredFile file) {
        ByteBuffer whole = ByteBuffer.allocate(Math.toIntExact(file.size()));
        while (whole.hasRemaining()) {
            whole.put(part(file, whole.position()));
        }
        return whole.array();
    }

    /** Each part is read in a transaction of its own, so a slow reader holds no connection. */
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    public void copy(StoredFile file, OutputStream out) throws IOException {
        for (long position = 0; position < file.size(); ) {
            byte[] part = part(file, position);
            out.write(part);
            position += part.length;
        }
    }

    public Optional<Window> text(StoredFile file, int offset, int length) {
        return files.texts().window(file.id(), offset, length);
    }

    public void keepText(StoredFile file, String text) {
        files.texts().store(file.id(), file.organizationId(), StoredText.clean(text));
    }

    /** A run hands back the files that its output names, wherever it got them. */
    public void handBack(UUID runId, JsonText output) {
        Matcher named = ID.matcher(output.json());
        if (!named.find()) {
            return;
        }
        Map<String, FileRow> byId =
                files.findCompleteOfRun(runId).stream().collect(Collectors.toMap(row -> row.id.toString(), row -> row));
        named.reset()
                .results()
                .flatMap(id -> Stream.ofNullable(byId.get(id.group())))
                .forEach(row -> row.intermediate = false);
    }

    public long bytesOf(UUID organizationId) {
        return files.bytesOf(organizationId);
    }

    public void delete(StoredFile file) {
        files.deleteById(file.id());
    }

    public void expireWithRun(UUID runId, Instant at) {
        files.expireWithRun(runId, at);
    }

    public int deleteSomeExpired() {
        return files.deleteSomeExpired();
    }

    /** Also the answer for a file that exists and is someone else's. */
    public static QbashException notFound() {
        return new QbashException(ErrorCode.NOT_FOUND, "There is no file with this id that you can read.");
    }
}
