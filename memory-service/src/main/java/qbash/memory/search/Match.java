package qbash.memory.search;

import org.jspecify.annotations.Nullable;
import qbash.memory.embedding.NeighbourRepository;

/** A document that a search has found. {@code closest} is its passage that is nearest in meaning. */
record Match(int number, double score, boolean exact, NeighbourRepository.@Nullable Neighbour closest) {
    Match scored(double other) {
        return new Match(number, other, exact, closest);
    }
}
