package qbash.registry.tools.definition;

import java.util.List;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.run.BuildMessages;

/** What the official server and the narrower ones serve. */
public final class PresetPackages {
    private static final ToolPackage.Waits WAITS = new ToolPackage.Waits(120, 45);

    private static final Toolset MANAGEMENT = Toolset.read("management", "management.yaml");
    private static final Toolset FOLDERS = Toolset.read("management", "folders.yaml");
    private static final Toolset AGENTS = Toolset.read("management", "agents.yaml");
    private static final Toolset CONVERSATIONS = Toolset.read("management", "conversations.yaml");

    private static final Toolset APPS = Toolset.read("management", "apps.yaml");

    private PresetPackages() {}

    public static ToolPackage of(Preset preset) {
        return switch (preset) {
            case OFFICIAL -> serve("qbash", """
                    qbash keeps a team's tasks (tested Python, prompts and agents) and memory folders. Every tool acts as the \
                    signed-in person. Look for a task with search_tasks before you make one. To make one, read search_sdk, \
                    write it with save_task, and try it with run_tests and preview_task; or have build_task do that. \
                    Connector operations are called by tasks and custom servers, never from here.""", BuiltInToolsets.GROUPS);
            case BUILDING ->
                serve(
                        "qbash building",
                        """
                    Build and manage tasks, prompts and agents (all saved with save_task), with their connector accounts, \
                    secrets, guardrails, keys and revisions. A model is an account of the type openai or anthropic.""",
                        List.of(
                                BuiltInToolsets.TASKS.only(
                                        "list_tasks",
                                        "search_tasks",
                                        "read_task",
                                        "save_task",
                                        "publish_task",
                                        "build_task",
                                        "revise_task",
                                        "run_tests",
                                        "preview_task",
                                        "get_task_result",
                                        "get_task_log",
                                        "get_task_log_steps",
                                        "monitor_task_log",
                                        "read_conversation",
                                        "cancel_run",
                                        "answer_question"),
                                BuiltInToolsets.CONNECTORS,
                                MANAGEMENT,
                                AGENTS));
            case KNOWLEDGE ->
                serve("qbash knowledge", """
                        Manage memory folders and graphs. Import documents, or give a folder sources with update_folder, and search them. \
                        Propose a graph's facts with their sources; a person accepts them in the console.""", List.of(BuiltInToolsets.KNOWLEDGE, FOLDERS, BuiltInToolsets.GRAPHS));
            case APPS ->
                serve(
                        "qbash app builder",
                        """
                        Build small team apps. create_app has a model plan and build one. Or write it yourself: save_task and \
                        run_tests for each backend task, then save_app and publish_app.

                        """ + BuildMessages.PAGE_GUIDE,
                        List.of(
                                APPS,
                                BuiltInToolsets.TASKS.only(
                                        "search_tasks",
                                        "read_task",
                                        "save_task",
                                        "run_tests",
                                        "get_task_result",
                                        "cancel_run"),
                                BuiltInToolsets.CONNECTORS.only("search_sdk", "list_connectors", "describe_mode")));
            case RUNNING ->
                serve(
                        "qbash running",
                        """
                    Run agents and other tasks. Start one with run_task, and wait for it with get_task_result. If it has a \
                    question, put that to the person and pass their answer to answer_question. \
                            To go on with an agent, pass its result's conversation_id among the inputs.""",
                        List.of(
                                BuiltInToolsets.TASKS.only(
                                        "list_tasks",
                                        "search_tasks",
                                        "read_task",
                                        "run_task",
                                        "get_task_result",
                                        "monitor_task_log",
                                        "get_task_log",
                                        "get_task_log_steps",
                                        "list_task_runs",
                                        "cancel_run",
                                        "answer_question",
                                        "read_conversation"),
                                BuiltInToolsets.FILES,
                                CONVERSATIONS));
        };
    }

    private static ToolPackage serve(String name, String instructions, List<Toolset> parts) {
        return new ToolPackage(
                name,
                instructions,
                null,
                WAITS,
                false,
                parts.stream().flatMap(part -> part.tools().stream()).toList(),
                List.of());
    }
}
