package qbash.system.faults;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is there when all is over.
 *
 * @param upstream the ids in the mock's own record, as often as it got them
 * @param documents the same, for the lines of the documents
 * @param runs each run's status, by id
 * @param started the statuses of the runs that each operation started, by its id
 * @param announced by run, its final statuses on Kafka, each with its number in the run's sequence
 */
record Evidence(
        List<String> upstream,
        List<String> documents,
        Map<String, String> runs,
        Map<String, List<String>> started,
        Map<String, Set<Announcement>> announced) {
    static final Set<String> FINAL = Set.of("success", "error", "timeout", "cancelled", "stopped");

    record Announcement(String status, int sequence) {}
}
