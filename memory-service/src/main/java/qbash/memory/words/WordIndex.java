package qbash.memory.words;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.UUID;
import org.hibernate.Session;

/** Writes the index that keyword search ranks by. */
@Singleton
public class WordIndex {
    private final Session session;

    WordIndex(Session session) {
        this.session = session;
    }

    public void add(UUID organizationId, UUID folderId, UUID documentId, Words words) {
        Collection<Words.Occurrence> occurrences = words.byTerm().values();
        session.createNativeMutationQuery("""
                        insert into document_term (organization_id, folder_id, document_id, term, frequency, first_offset)
                        select :organization, :folder, :document, *
                        from unnest(cast(:terms as text[]), cast(:frequencies as integer[]), cast(:offsets as integer[]))
                        """)
                .setParameter("organization", organizationId)
                .setParameter("folder", folderId)
                .setParameter("document", documentId)
                .setParameter("terms", words.byTerm().keySet().toArray(String[]::new))
                .setParameter(
                        "frequencies",
                        occurrences.stream().map(Words.Occurrence::frequency).toArray(Integer[]::new))
                .setParameter(
                        "offsets",
                        occurrences.stream().map(Words.Occurrence::firstOffset).toArray(Integer[]::new))
                .executeUpdate();
    }
}
