package qbash.registry.tools.builder;

import jakarta.inject.Singleton;
import java.util.Optional;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunView;
import qbash.registry.execution.run.RunReader;
import qbash.registry.execution.run.RunRepository;

/** Says how a session's latest turn stands. */
@Singleton
class TurnReader {
    private final RunRepository runs;
    private final RunReader reader;

    TurnReader(RunRepository runs, RunReader reader) {
        this.runs = runs;
        this.reader = reader;
    }

    TurnOutcome outcomeOf(BuildSession session) {
        return session.outcome != null ? session.outcome : outcomeOf(runOf(session));
    }

    /** A session outlasts its runs. */
    Optional<RunView> runOf(BuildSession session) {
        return runs.findByIdOptional(session.runId).map(run -> reader.view(session.owner(), run.id(), false));
    }

    private static TurnOutcome outcomeOf(Optional<RunView> turn) {
        return turn.filter(run -> !run.status().isFinal())
                .map(run -> TurnOutcome.of(
                        TurnOutcome.Status.RUNNING,
                        Optional.ofNullable(run.progress())
                                .map(RunView.Progress::latestLogLine)
                                .orElse("The builder is at work.")))
                .orElseGet(() -> TurnOutcome.of(
                        TurnOutcome.Status.FAILED,
                        ("The turn ended early, and saved nothing. "
                                        + turn.map(RunView::error)
                                                .map(RunError::message)
                                                .orElse(""))
                                .strip()));
    }
}
