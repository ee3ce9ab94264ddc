package qbash.system.faults;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import qbash.system.faults.Operation.Kind;
import qbash.system.faults.Operation.Outcome;

/** Holds what clients were told against what is there. */
final class Checker {
    private final List<String> violations = new ArrayList<>();

    private Checker() {}

    static List<String> violations(List<Operation> history, Evidence evidence) {
        Checker checker = new Checker();
        Map<String, Long> upstream = evidence.upstream().stream().collect(groupingBy(identity(), counting()));
        Map<String, Long> documents = evidence.documents().stream().collect(groupingBy(identity(), counting()));
        for (Operation operation : history) {
            checker.check(operation, upstream, documents.getOrDefault(operation.id(), 0L));
            checker.checkRun(operation, evidence.runs());
            checker.checkStarts(operation, evidence.started().getOrDefault(operation.id(), List.of()));
        }
        evidence.runs()
                .forEach((id, status) ->
                        checker.checkEnd(id, status, evidence.announced().getOrDefault(id, Set.of())));
        evidence.announced().keySet().stream()
                .filter(id -> !evidence.runs().containsKey(id))
                .forEach(id -> checker.violations.add("An announced run is lost: " + id));
        return checker.violations;
    }

    private void check(Operation operation, Map<String, Long> upstream, long inDocuments) {
        long atUpstream = upstream.getOrDefault(operation.id(), 0L);
        forbid(operation.outcome() == Outcome.WRONG, "A wrong answer", operation);
        switch (operation.kind()) {
            case CONNECTOR_WRITE -> checkWrite(operation, atUpstream);
            case MEMORY_WRITE -> checkWrite(operation, inDocuments);
            case WRITING_RUN, RETRYING_RUN -> {
                checkWrite(operation, atUpstream);
                checkWrite(operation, inDocuments);
            }
            case RESUMING_RUN ->
                IntStream.range(0, Workload.RESUMING_WRITES)
                        .forEach(number ->
                                checkWrite(operation, upstream.getOrDefault(operation.id() + "/" + number, 0L)));
            case READING_RUN -> {}
            case REVOCATION -> forbid(atUpstream > 0, "A revoked token was served", operation);
        }
    }

    private void checkWrite(Operation operation, long times) {
        forbid(times == 0 && operation.outcome() == Outcome.DONE, "An acknowledged write is lost", operation);
        forbid(times > 1 && operation.kind() != Kind.RETRYING_RUN, "A write happened twice", operation);
        forbid(times > 0 && operation.outcome() == Outcome.REFUSED, "A refused write happened", operation);
    }

    private void checkRun(Operation operation, Map<String, String> runs) {
        boolean toldOfEnd = operation.runId() != null || operation.detail().contains("The run's execution_id is");
        forbid(
                operation.kind() == Kind.READING_RUN
                        && toldOfEnd
                        && operation.outcome() != Outcome.DONE
                        && !operation.detail().contains("lost its runner 3 times"),
                "A run that wrote nothing was not recovered",
                operation);
        forbid(
                operation.kind() == Kind.RESUMING_RUN
                        && operation.detail().contains("The runner was shut down")
                        && !operation.detail().contains("record"),
                "A lost run neither went on nor named its write",
                operation);
        if (operation.runId() != null) {
            String status = runs.get(operation.runId());
            forbid(status == null, "An acknowledged run is lost", operation);
            forbid(
                    status != null && status.equals("success") != (operation.outcome() == Outcome.DONE),
                    "A run's caller was not told its status, " + status,
                    operation);
        }
    }

    /** A run that ends within the wait gives its caller no id, so it is known by its input. */
    private void checkStarts(Operation operation, List<String> statuses) {
        forbid(statuses.size() > 1, "A run was started twice", operation);
        forbid(
                operation.kind().isRun() && operation.outcome() == Outcome.REFUSED && !statuses.isEmpty(),
                "A refused run was started",
                operation);
        forbid(
                operation.kind().isRun() && operation.outcome() == Outcome.DONE && !statuses.contains("success"),
                "An acknowledged success is lost",
                operation);
    }

    private void checkEnd(String runId, String status, Set<Evidence.Announcement> announced) {
        if (announced.size() != 1 || !announced.iterator().next().status().equals(status)) {
            violations.add("A run has not exactly one final status: %s is %s, and was announced as %s"
                    .formatted(runId, status, announced));
        }
    }

    private void forbid(boolean happened, String what, Operation operation) {
        if (happened) {
            violations.add(what + ": " + operation);
        }
    }
}
