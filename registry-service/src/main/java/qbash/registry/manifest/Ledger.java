package qbash.registry.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import qbash.registry.resource.Draft;

/** An organization's {@link ManifestRecord}s, while one manifest is being applied. */
final class Ledger {
    private static final Set<String> SHARING_KEYS = Set.of("access", "project", "shares");

    private final Session session;
    private final UUID organizationId;
    private final @Nullable String manifest;
    private final Map<UUID, ManifestRecord> records = new HashMap<>();
    private final Set<UUID> listed = new HashSet<>();

    Ledger(Session session, UUID organizationId, @Nullable String manifest) {
        this.session = session;
        this.organizationId = organizationId;
        this.manifest = manifest;
        forgetWhatIsGone();
        session.createSelectionQuery("from ManifestRecord where organizationId = ?1", ManifestRecord.class)
                .setParameter(1, organizationId)
                .list()
                .forEach(record -> records.put(record.subjectId, record));
    }

    /** Someone who was removed and has been added again is no longer a manifest's doing. */
    private void forgetWhatIsGone() {
        session.createNativeMutationQuery("""
                        delete from manifest_record r where organization_id = :organization
                        and not exists (select from resource where id = r.subject_id)
                        and not exists (select from member m where m.organization_id = r.organization_id and m.person_id = r.subject_id
                                        and m.removed_at is null and m.joined_at <= r.created_at)
                        """)
                .setParameter("organization", organizationId)
                .executeUpdate();
    }

    /** A manifest that says nothing of sharing leaves alone what people have shared by other means. */
    Draft draft(UUID subjectId, ObjectNode definition) {
        Set<String> governed = new HashSet<>(sharingKeys(definition));
        governed.addAll(record(subjectId).sharingKeys);
        return new Draft(definition, key -> SHARING_KEYS.contains(key) && !governed.contains(key));
    }

    /** Returns false if the manifest has listed it before. */
    boolean list(UUID subjectId, String key, boolean made, JsonNode definition) {
        ManifestRecord record = record(subjectId);
        record.sharingKeys = union(record.sharingKeys, sharingKeys(definition));
        if (manifest != null) {
            record.listedAs = key;
            record.madeBy = made ? manifest : record.madeBy;
            record.listedBy = union(record.listedBy, Set.of(manifest));
        }
        return listed.add(subjectId);
    }

    /** Call last. Returns what this manifest made and no manifest lists any more, with the names it had. */
    Map<UUID, String> close() {
        Map<UUID, String> abandoned = new HashMap<>();
        records.forEach((subjectId, record) -> {
            if (manifest != null && !listed.contains(subjectId)) {
                record.listedBy = record.listedBy.stream()
                        .filter(name -> !name.equals(manifest))
                        .collect(Collectors.toSet());
                if (manifest.equals(record.madeBy) && record.listedBy.isEmpty()) {
                    abandoned.put(subjectId, record.listedAs);
                }
            }
        });
        return abandoned;
    }

    /** "In no project" cannot be written down, so a list of shares stands for it. */
    private static Set<String> sharingKeys(JsonNode definition) {
        return SHARING_KEYS.stream()
                .filter(key -> definition.has(key) || (key.equals("project") && definition.has("shares")))
                .collect(Collectors.toSet());
    }

    private ManifestRecord record(UUID subjectId) {
        return records.computeIfAbsent(subjectId, _ -> {
            ManifestRecord record = new ManifestRecord(organizationId, subjectId);
            session.persist(record);
            return record;
        });
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        return Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet());
    }
}
