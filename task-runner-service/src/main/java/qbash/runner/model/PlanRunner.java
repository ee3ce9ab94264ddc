package qbash.runner.model;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.model.AgentMessages.StepStatus;
import qbash.contracts.model.PlanStep;
import qbash.contracts.model.Question;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.text.StoredText;

/** Takes an agent through its plan. In each step its model is offered that step's tools, and no other call of its is made. */
final class PlanRunner {
    private static final int MAX_DRAFTED_STEPS = 20;
    private static final int MAX_NAME_BYTES = 80;
    private static final int MAX_REPORT_BYTES = 10_000;

    /** These change nothing, and reach nobody but the run's own person. */
    private static final Set<String> IN_EVERY_STEP = Set.of(Question.OPERATION, "read_file", "recall");

    private record Draft(List<PlanStep> steps) {}

    /** {@code soFar} is the model's report of the step before. */
    private record StepToApprove(String name, String instructions, List<String> tools, String soFar) {}

    private final AgentRuntime runtime;
    private final Conversation conversation;
    private final List<AgentTool> tools;

    PlanRunner(AgentRuntime runtime, Conversation conversation, List<AgentTool> tools) {
        this.runtime = runtime;
        this.conversation = conversation;
        this.tools = tools;
    }

    JsonText run(Agent agent) {
        List<PlanStep> steps = agent.writtenSteps().isEmpty() ? draft() : agent.writtenSteps();
        if (steps.isEmpty()) {
            conversation.say("Answer me now.");
            return AgentLoop.conclude(conversation, dispatcherFor(List.of()), agent.answerSchema());
        }
        List<ToolDispatcher> dispatchers =
                steps.stream().map(step -> dispatcherFor(step.tools())).toList();
        JsonText report = JsonText.of("");
        for (int index = 0; index < steps.size(); index++) {
            PlanStep step = steps.get(index);
            boolean last = index == steps.size() - 1;
            if (step.approval()) {
                show(steps, index, StepStatus.AWAITING_APPROVAL);
                awaitApproval(
                        AgentMessages.APPROVE_STEP,
                        new StepToApprove(
                                nameOf(step),
                                step.instructions(),
                                step.tools(),
                                StoredText.clean(report.display(), MAX_REPORT_BYTES)),
                        "The step '%s'".formatted(nameOf(step)));
            }
            show(steps, index, StepStatus.RUNNING);
            runtime.log("Step %d of %d: %s".formatted(index + 1, steps.size(), nameOf(step)));
            conversation.say("Step %d of %d of your plan: %s\n\nDo only this step. %s"
                    .formatted(
                            index + 1,
                            steps.size(),
                            step.instructions(),
                            last
                                    ? "It is the last, so end with your answer for me."
                                    : "Then say briefly what came of it."));
            report = AgentLoop.conclude(conversation, dispatchers.get(index), last ? agent.answerSchema() : null);
        }
        show(steps, steps.size(), StepStatus.DONE);
        return report;
    }

    private List<PlanStep> draft() {
        conversation.say("""
        Before you act, draft a plan for me to approve, of at most %d steps. Name the tools that each step needs, since it \
        will get no others. If you can answer without any of these tools, give no steps.

        %s""".formatted(
                MAX_DRAFTED_STEPS,
                tools.stream()
                        .filter(tool -> !isInEveryStep(tool))
                        .map(tool -> "- %s: %s"
                                .formatted(tool.offered().name(), tool.offered().description()))
                        .collect(Collectors.joining("\n"))));
        JsonNode schema = new JsonText("""
        {"type": "object", "required": ["steps"], "properties": {"steps": {"type": "array", "maxItems": %d, "items": {
          "type": "object", "required": ["name", "instructions", "tools"], "additionalProperties": false, "properties": {
            "name": {"type": "string"}, "instructions": {"type": "string"}, "tools": {"type": "array", "items": {"type": "string", "enum": %s}}}}}}}
        """.formatted(
                                MAX_DRAFTED_STEPS,
                                Json.text(tools.stream()
                                        .map(tool -> tool.offered().name())
                                        .toList())))
                .read(JsonNode.class);
        JsonText drafted = AgentLoop.conclude(conversation, dispatcherFor(List.of()), schema);
        List<PlanStep> steps = drafted.read(Draft.class).steps();
        if (!steps.isEmpty()) {
            show(steps, 0, StepStatus.AWAITING_APPROVAL);
            awaitApproval(
                    AgentMessages.APPROVE_PLAN, drafted.read(ObjectNode.class).retain("steps"), "The plan");
        }
        return steps;
    }

    private ToolDispatcher dispatcherFor(List<String> names) {
        names.stream()
                .filter(name -> !AgentMessages.isOwnTool(name) && tools.stream().noneMatch(tool -> isNamed(tool, name)))
                .findFirst()
                .ifPresent(name -> {
                    throw new QbashException(
                            ErrorCode.UNKNOWN_TOOL,
                            "A step of the plan names '%s', which is no item of uses that is connected, nor one of its tools: %s."
                                    .formatted(
                                            name,
                                            tools.stream()
                                                    .map(tool -> tool.offered().name())
                                                    .collect(Collectors.joining(", "))));
                });
        return new ToolDispatcher(
                runtime,
                tools.stream()
                        .filter(tool -> isInEveryStep(tool) || names.stream().anyMatch(name -> isNamed(tool, name)))
                        .toList());
    }

    private static boolean isInEveryStep(AgentTool tool) {
        return tool.source().id() == null && IN_EVERY_STEP.contains(tool.operation());
    }

    /** An operation that several sources have is named as the model knows it, with its source before it. */
    private boolean isNamed(AgentTool tool, String name) {
        return tool.offered().name().equals(name)
                || (tool.source().id() != null && tool.source().name().equals(name))
                || (tool.operation().equals(name)
                        && tools.stream()
                                        .filter(other -> other.operation().equals(name))
                                        .count()
                                == 1);
    }

    private void awaitApproval(String operation, Object shown, String subject) {
        runtime.log(subject + " waits for approval.");
        String refusal = runtime.step(
                        "approval",
                        shown,
                        AgentRuntime.Request.general(operation, shown).asking())
                .error();
        if (refusal != null) {
            throw new QbashException(
                    ErrorCode.NOT_APPROVED,
                    "%s was not approved, so the agent stopped there. %s".formatted(subject, refusal));
        }
    }

    private void show(List<PlanStep> steps, int present, StepStatus status) {
        runtime.send(
                AgentMessages.SHOW_PLAN,
                new AgentMessages.PlanProgress(IntStream.range(0, steps.size())
                        .mapToObj(index -> new AgentMessages.StepProgress(
                                runtime.mask(nameOf(steps.get(index))),
                                index < present ? StepStatus.DONE : index == present ? status : StepStatus.PENDING))
                        .toList()));
    }

    private static String nameOf(PlanStep step) {
        return StoredText.clean(
                requireNonNullElseGet(
                        step.name(),
                        () -> step.instructions().strip().lines().findFirst().orElse("")),
                MAX_NAME_BYTES);
    }
}
