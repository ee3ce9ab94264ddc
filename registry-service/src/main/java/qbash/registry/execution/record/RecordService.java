package qbash.registry.execution.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Invocation;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppDefinition;
import qbash.registry.catalog.app.AppRevision;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;

/** The store of an app's page. The pipeline has admitted the caller to the app. */
@Singleton
@Transactional
public class RecordService {
    private static final int MAX_VALUE_BYTES = 16 << 10;
    private static final int MAX_RECORDS = 50_000;
    private static final int DEFAULT_LIMIT = 100;

    public record Query(
            String collection,
            @Nullable JsonNode where,
            Optional<String> orderBy,
            boolean descending,
            Optional<Integer> limit,
            int offset) {}

    public record NewRecord(String collection, JsonNode value) {}

    public record Change(String collection, UUID id, long version, JsonNode value) {}

    public record Removal(String collection, UUID id, long version) {}

    public record Stored(
            UUID id, long version, JsonText value, String createdBy, Instant createdAt, Instant updatedAt) {}

    public record Page(List<Stored> results, @Nullable Integer nextOffset) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final RecordRepository records;

    RecordService(MemberRepository members, ResourceRepository resources, RecordRepository records) {
        this.members = members;
        this.resources = resources;
        this.records = records;
    }

    public Page query(Invocation call, Query query) {
        int limit = query.limit().orElse(DEFAULT_LIMIT);
        List<RecordRepository.Row> found = records.find(viewOf(call, query.collection()), query, limit + 1);
        MemberDirectory directory = members.directory(call.caller());
        return new Page(
                found.stream().limit(limit).map(row -> shown(row, directory)).toList(),
                found.size() > limit ? query.offset() + limit : null);
    }

    public Stored create(Invocation call, NewRecord wanted) {
        RecordRepository.View view = viewOf(call, wanted.collection());
        if (records.count(view) >= MAX_RECORDS) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The collection has %d records, which is the limit.".formatted(MAX_RECORDS));
        }
        return shown(records.insert(view, call.caller(), storable(wanted.value())), members.directory(call.caller()));
    }

    public Stored update(Invocation call, Change change) {
        lock(viewOf(call, change.collection()), change.id(), change.version());
        return shown(records.update(change.id(), storable(change.value())), members.directory(call.caller()));
    }

    public void delete(Invocation call, Removal removal) {
        lock(viewOf(call, removal.collection()), removal.id(), removal.version());
        records.delete(removal.id());
    }

    private void lock(RecordRepository.View view, UUID id, long expected) {
        long version = records.lockVersion(view, id)
                .orElseThrow(() ->
                        new QbashException(ErrorCode.NOT_FOUND, "There is no such record. It may have been deleted."));
        if (version != expected) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION,
                    "Nothing was changed: the record has changed since it was read. Read it again.");
        }
    }

    /** A collection that only the draft has is for editors. One whose sharing changes shows other records, and so gives none away. */
    private RecordRepository.View viewOf(Invocation call, String collection) {
        List<Violation> unstorable = StoredText.check(call.arguments());
        if (!unstorable.isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, Violation.join(unstorable) + ".");
        }
        App app = resources
                .byId(App.class, call.caller().organizationId(), call.source().resourceId())
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "The app has just been deleted."));
        Function<AppRevision, AppDefinition.@Nullable Sharing> declared =
                revision -> revision.definition().collections().get(collection);
        AppDefinition.Sharing sharing = app.published()
                .map(declared)
                .or(() -> app.draft()
                        .filter(_ -> app.allows(members.require(call.caller()), Permission.EDIT))
                        .map(declared))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The app has no collection '%s'. Declare it under 'collections'.".formatted(collection)));
        return new RecordRepository.View(
                app.id(),
                collection,
                sharing == AppDefinition.Sharing.PRIVATE ? call.caller().personId() : app.id());
    }

    private static String storable(JsonNode value) {
        byte[] json = Json.bytes(value);
        if (json.length > MAX_VALUE_BYTES) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE,
                    "A record can have at most %s as JSON.".formatted(Sizes.describe(MAX_VALUE_BYTES)));
        }
        return new String(json, UTF_8);
    }

    private static Stored shown(RecordRepository.Row row, MemberDirectory directory) {
        return new Stored(
                row.id(),
                row.version(),
                new JsonText(row.value()),
                directory.handle(row.createdBy()),
                row.createdAt(),
                row.updatedAt());
    }
}
