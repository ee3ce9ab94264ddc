package qbash.registry.execution.run;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunView;

@RunOnVirtualThread
public class InternalRunResource implements RunApi {
    private final RunStarter starter;
    private final RunLifecycle lifecycle;
    private final RunReader reader;
    private final RunRepository runs;
    private final Conversations conversations;

    InternalRunResource(
            RunStarter starter,
            RunLifecycle lifecycle,
            RunReader reader,
            RunRepository runs,
            Conversations conversations) {
        this.starter = starter;
        this.lifecycle = lifecycle;
        this.reader = reader;
        this.runs = runs;
        this.conversations = conversations;
    }

    @Override
    @Transactional
    public RunView start(RunMessages.Start request) {
        return reader.view(request.caller(), starter.call(request), true, true);
    }

    @Override
    @Transactional
    public RunView startSnippet(RunMessages.StartSnippet request) {
        return reader.view(request.context().caller(), starter.snippet(request), true, false);
    }

    @Override
    public RunMessages.WriteDecision allowWrite(RunMessages.Write write) {
        return lifecycle.allowWrite(write);
    }

    @Override
    public void makePersonal(RunMessages.PersonalUse call) {
        lifecycle.makePersonal(call);
    }

    @Override
    public RunMessages.RunIds finishedAmong(RunMessages.RunIds awaited) {
        return new RunMessages.RunIds(runs.finishedAmong(awaited.ids()));
    }

    @Override
    public void showPartialReply(RunMessages.PartialReply reply) {
        conversations.showPartialReply(reply);
    }
}
