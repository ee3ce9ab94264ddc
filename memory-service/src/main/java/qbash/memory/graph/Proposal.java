package qbash.memory.graph;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.Violation;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.memory.GraphSchema;

/** A fact as it is proposed. */
record Proposal(
        Entity from,
        String relation,
        Entity to,
        @Nullable LocalDate validFrom,
        @Nullable LocalDate validUntil,
        @Nullable Citation source) {
    private static final int MAX_PROPERTIES_LENGTH = 4_000;

    /** What is wrong with it, by pointers within it. */
    Stream<Violation> faults(GraphSchema schema) {
        GraphSchema.Relation allowed = schema.relations().get(relation);
        if (allowed == null) {
            return Stream.of(new Violation(
                    "/relation",
                    "the graph has no relation '%s'; it has %s"
                            .formatted(
                                    relation, schema.relations().isEmpty() ? "none yet" : schema.describeRelations())));
        }
        Stream<Violation> ofTime = validFrom != null && validUntil != null && validUntil.isBefore(validFrom)
                ? Stream.of(new Violation("/valid_until", "is before valid_from"))
                : Stream.empty();
        return Stream.of(faults("/from", from, allowed.from(), schema), faults("/to", to, allowed.to(), schema), ofTime)
                .flatMap(faults -> faults);
    }

    private Stream<Violation> faults(String end, Entity entity, String wantedType, GraphSchema schema) {
        if (!entity.type().equals(wantedType)) {
            return Stream.of(new Violation(end + "/type", "must be %s for %s".formatted(wantedType, relation)));
        }
        if (Entity.keyOf(entity.name()).isEmpty() || Entity.keyOf(entity.name()).length() > 500) {
            return Stream.of(new Violation(end + "/name", "is blank, or too long"));
        }
        if (entity.propertiesJson().length() > MAX_PROPERTIES_LENGTH) {
            return Stream.of(new Violation(
                    end + "/properties", "is over %d characters as JSON".formatted(MAX_PROPERTIES_LENGTH)));
        }
        ObjectNode properties = entity.properties();
        return properties == null || properties.isEmpty()
                ? Stream.empty()
                : new JsonSchema(requireNonNull(schema.entities().get(wantedType)))
                        .check(properties).stream()
                                .map(fault -> new Violation(end + "/properties" + fault.pointer(), fault.detail()));
    }

    Proposal citing(Citation checked) {
        return new Proposal(from, relation, to, validFrom, validUntil, checked);
    }
}
