package qbash.registry.execution.usage;

import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.run.RunUsageRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.storage.BatchedUpdates;
import qbash.runtime.concurrent.BestEffort;

/** Run time and tokens, by day and by task or member. */
@Singleton
class RunUsageService {

    /** By then a run's end has long been committed, whatever the replicas' clocks say. */
    private static final Duration SETTLED = Duration.ofMinutes(5);

    /** It has a task or a member. A task that is deleted has no name, and the builder and snippets have no task. */
    record Total(
            String day,
            @Nullable UUID taskId,
            @Nullable String task,
            @Nullable String member,
            long runs,
            double runSeconds,
            long inputTokens,
            long outputTokens) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final RunUsageRepository usage;

    RunUsageService(MemberRepository members, ResourceRepository resources, RunUsageRepository usage) {
        this.members = members;
        this.resources = resources;
        this.usage = usage;
    }

    @Scheduled(
            every = "1m",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void count() {
        Instant before = Instant.now().minus(SETTLED);
        BestEffort.attempt(
                "Runs have not been added to the usage.", () -> BatchedUpdates.repeat(() -> usage.countSome(before)));
    }

    /** Administrators get everyone's. Others get their own, and that of the tasks that they own. */
    @Transactional
    List<Total> read(Caller caller, int days, boolean byMember) {
        MemberDirectory directory = members.directory(caller);
        Member reader = directory.reader();
        Set<UUID> owned = new HashSet<>(resources.findIdsOwnedBy(reader));
        return usage.read(reader.organizationId(), days).stream()
                .filter(sum -> reader.isAdministrator()
                        || sum.personId().equals(reader.personId())
                        || owned.contains(sum.taskId()))
                .collect(Collectors.groupingBy(
                        sum -> sum.day() + (byMember ? sum.personId() : sum.taskId()),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(sums -> total(sums, byMember, directory))
                .toList();
    }

    private Total total(List<RunUsageRepository.Sum> sums, boolean byMember, MemberDirectory directory) {
        RunUsageRepository.Sum first = sums.getFirst();
        Optional<UUID> taskId = Optional.ofNullable(first.taskId()).filter(_ -> !byMember);
        return new Total(
                first.day(),
                taskId.orElse(null),
                taskId.flatMap(resources::findByIdOptional).map(Resource::name).orElse(null),
                byMember ? directory.handle(first.personId()) : null,
                sums.stream().mapToLong(RunUsageRepository.Sum::runs).sum(),
                sums.stream().mapToLong(RunUsageRepository.Sum::workedMillis).sum() / 1000.0,
                sums.stream().mapToLong(RunUsageRepository.Sum::inputTokens).sum(),
                sums.stream().mapToLong(RunUsageRepository.Sum::outputTokens).sum());
    }
}
