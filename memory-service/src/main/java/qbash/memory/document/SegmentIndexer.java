package qbash.memory.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.Language;
import qbash.memory.embedding.EmbeddingRepository;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.passage.Segment;
import qbash.memory.words.SegmentedWordIndex;
import qbash.memory.words.TextAnalyzer;
import qbash.memory.words.WordIndex;
import qbash.runtime.concurrent.BestEffort;
import qbash.runtime.concurrent.Blocking;

/**
 * Brings a large document's index up to date after its change is committed. The text is analysed while others write to
 * the folder, and stored over several transactions. A segment that is as before is skipped, so work that broke off can be repeated.
 */
@Singleton
public class SegmentIndexer {
    static final String FAILURE_MESSAGE = "A large document is not indexed yet.";

    /** Less than the gateway waits for an answer. */
    private static final Duration WAIT = Duration.ofMinutes(1);

    private static final Duration POLL = Duration.ofMillis(25);
    private static final int SEGMENTS_PER_TRANSACTION = 8;

    /** The longest query, which then lies within one segment's folded text wherever it matches. */
    private static final int OVERLAP = 2_000;

    private final FolderRepository folders;
    private final VersionRepository versions;
    private final IndexProgressRepository progress;
    private final PassageRepository passages;
    private final WordIndex index;
    private final SegmentedWordIndex words;
    private final EmbeddingRepository embeddings;

    /** Virtual threads are not preempted, so analysing several long texts at once would hold up every call. */
    private final Semaphore longTexts = new Semaphore(1, true);

    SegmentIndexer(
            FolderRepository folders,
            VersionRepository versions,
            IndexProgressRepository progress,
            PassageRepository passages,
            WordIndex index,
            SegmentedWordIndex words,
            EmbeddingRepository embeddings) {
        this.folders = folders;
        this.versions = versions;
        this.progress = progress;
        this.passages = passages;
        this.index = index;
        this.words = words;
        this.embeddings = embeddings;
    }

    /** Call after the transaction that wrote the document. The write stands whatever happens here, so this never fails. */
    public void await(Document document) {
        if (!document.isSegmented()) {
            return;
        }
        DocumentKey key = new DocumentKey(document.organizationId, document.folderId, document.id);
        int version = document.version;
        CompletableFuture.runAsync(
                        () -> BestEffort.attempt(FAILURE_MESSAGE, () -> catchUp(key, version)),
                        Thread::startVirtualThread)
                .completeOnTimeout(null, WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    private void catchUp(DocumentKey document, int version) {
        while (progress.isBehind(document.id(), version)) {
            if (!tryToIndex(document)) {
                Blocking.sleep(POLL);
            }
        }
    }

    /** False if there is nothing to do, or someone else is doing it. */
    boolean tryToIndex(DocumentKey document) {
        UUID claim = UUID.randomUUID();
        if (!progress.claim(document.id(), claim)) {
            return false;
        }
        progress.target(document.id()).ifPresent(target -> new IndexingRun(document, claim, target).run());
        return true;
    }

    private record Analysed(SegmentedWordIndex.Content content, PassageRepository.Analysis analysis) {}

    /** The indexing of one version. */
    private final class IndexingRun {
        private final FolderKey key;
        private final UUID id;
        private final UUID claim;
        private final IndexProgressRepository.Target target;
        private final boolean isLong;

        private final List<Integer> replaced = new ArrayList<>();
        private final List<Analysed> added = new ArrayList<>();
        private int terms;

        IndexingRun(DocumentKey document, UUID claim, IndexProgressRepository.Target target) {
            this.key = document.folder();
            this.id = document.id();
            this.claim = claim;
            this.target = target;
            this.isLong = target.rewritten() || target.tailText().length() > Document.LARGE;
        }

        void run() {
            if (target.rewritten() && !words.has(id)) {
                leaveWholeIndex();
            }
            IndexProgressRepository.Tail rest = target.rewritten()
                    ? new IndexProgressRepository.Tail(
                            0, "", "", target.archived() ? "" : versions.content(id, target.version()))
                    : target.tail();
            Map<Integer, SegmentedWordIndex.Stored> stored = new TreeMap<>();
            words.stored(id, rest.position()).forEach(segment -> stored.put(segment.position(), segment));
            IndexProgressRepository.Tail tail = target.archived() ? rest : indexSegments(rest, stored);
            stored.values().forEach(this::remove);
            withLock(folder -> {
                store(folder);
                if (target.archived()) {
                    index.remove(folder, id, target.number());
                }
                if (target.rewritten()) {
                    words.name(id, target.name());
                    embeddings.syncWithPassages(folder, id);
                }
                progress.finish(id, target.version(), tail);
            });
        }

        private void leaveWholeIndex() {
            words.stored(id, 0).forEach(this::remove);
            words.wholeTerms(id).stream()
                    .gather(Gatherers.windowFixed(SegmentedWordIndex.TERMS_PER_TRANSACTION))
                    .forEach(some -> withLock(_ -> words.forget(target.number(), some)));
            withLock(folder -> {
                store(folder);
                passages.delete(id);
                words.open(folder, id, target.number());
            });
        }

        /** Takes each segment's predecessor out of {@code stored}, and returns the new tail. */
        private IndexProgressRepository.Tail indexSegments(
                IndexProgressRepository.Tail rest, Map<Integer, SegmentedWordIndex.Stored> stored) {
            IndexProgressRepository.Tail tail = rest;
            String overlap = rest.overlap();
            for (Segment segment : compute(() ->
                    Segment.cut(target.name(), rest.position(), rest.context(), rest.text(), target.characters()))) {
                tail = new IndexProgressRepository.Tail(segment.position(), segment.context(), overlap, segment.text());
                String text = overlap + segment.text();
                String folded = compute(() -> TextAnalyzer.fold(text));
                indexSegment(segment, folded, stored.remove(segment.position()));
                int excess = folded.codePointCount(0, folded.length()) - OVERLAP;
                overlap = folded.substring(folded.offsetByCodePoints(0, Math.max(0, excess)));
            }
            return tail;
        }

        private void indexSegment(Segment segment, String folded, SegmentedWordIndex.@Nullable Stored before) {
            UUID digest = UUID.nameUUIDFromBytes(segment.passages().stream()
                    .map(passage -> passage.digest(target.name()).toString())
                    .collect(Collectors.joining("", "", folded))
                    .getBytes(UTF_8));
            if (before != null && before.digest().equals(digest)) {
                return;
            }
            PassageRepository.Analysis analysis = compute(() -> PassageRepository.Analysis.of(
                    segment.position() == 0 ? target.name() : "",
                    segment.passages(),
                    Language.valueOf(target.language())));
            include(segment.position(), analysis.counts().size() + (before == null ? 0 : before.terms()));
            added.add(new Analysed(
                    new SegmentedWordIndex.Content(segment.position(), digest, analysis.counts(), folded), analysis));
        }

        private void remove(SegmentedWordIndex.Stored segment) {
            include(segment.position(), segment.terms());
        }

        /** Adds a segment to the next transaction, after storing those before it if they fill one. */
        private void include(int position, int itsTerms) {
            if (replaced.size() == SEGMENTS_PER_TRANSACTION
                    || (!replaced.isEmpty() && terms + itsTerms > SegmentedWordIndex.TERMS_PER_TRANSACTION)) {
                withLock(this::store);
            }
            replaced.add(position);
            terms += itsTerms;
        }

        private void store(Folder folder) {
            if (replaced.isEmpty()) {
                return;
            }
            List<UUID> gone = new ArrayList<>();
            replaced.forEach(
                    position -> gone.addAll(passages.delete(id, firstPassage(position), lastPassage(position))));
            for (Analysed segment : added) {
                int position = segment.content().position();
                passages.insert(folder, id, target.name(), firstPassage(position), segment.analysis());
                embeddings.add(folder, id, firstPassage(position), lastPassage(position));
            }
            // After a rewrite, a passage may turn up again in a later segment, so its vector stays until the end.
            if (!target.rewritten()) {
                embeddings.discardUnused(folder, id, gone);
            }
            words.replace(
                    folder,
                    id,
                    target.number(),
                    replaced,
                    added.stream().map(Analysed::content).toList());
            replaced.clear();
            added.clear();
            terms = 0;
        }

        private void withLock(Consumer<Folder> step) {
            folders.withLock(key, isLong, folder -> {
                progress.renew(id, claim);
                step.accept(folder);
                return folder;
            });
        }

        private <T> T compute(Supplier<T> work) {
            if (!isLong) {
                return work.get();
            }
            longTexts.acquireUninterruptibly();
            try {
                return work.get();
            } finally {
                longTexts.release();
            }
        }
    }

    private static int firstPassage(int segment) {
        return segment * Segment.MAX_PASSAGES;
    }

    private static int lastPassage(int segment) {
        return firstPassage(segment + 1) - 1;
    }
}
