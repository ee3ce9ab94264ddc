package qbash.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import qbash.cli.api.TerminalText;
import qbash.cli.app.AppCommand;
import qbash.cli.connector.AccountCommand;
import qbash.cli.connector.ApprovalCommand;
import qbash.cli.connector.ToolsCommand;
import qbash.cli.credential.LoginCommand;
import qbash.cli.credential.LogoutCommand;
import qbash.cli.credential.SecretCommand;
import qbash.cli.credential.TokenCommand;
import qbash.cli.develop.BenchCommand;
import qbash.cli.develop.BuildCommand;
import qbash.cli.develop.DevCommand;
import qbash.cli.develop.FaultsCommand;
import qbash.cli.develop.FormatCommand;
import qbash.cli.develop.ImagesCommand;
import qbash.cli.develop.LintCommand;
import qbash.cli.develop.PackageCommand;
import qbash.cli.develop.TestClusterCommand;
import qbash.cli.develop.TestCommand;
import qbash.cli.develop.TestImagesCommand;
import qbash.cli.develop.TestIsolatedCommand;
import qbash.cli.folder.FolderCommand;
import qbash.cli.graph.GraphCommand;
import qbash.cli.guardrail.GuardrailCommand;
import qbash.cli.manifest.ApplyCommand;
import qbash.cli.manifest.ExportCommand;
import qbash.cli.manifest.PrunedCommand;
import qbash.cli.member.AuditCommand;
import qbash.cli.member.MemberCommand;
import qbash.cli.member.OperatorCommand;
import qbash.cli.run.AgentCommand;
import qbash.cli.run.FileCommand;
import qbash.cli.run.InboxCommand;
import qbash.cli.run.RunCommand;
import qbash.cli.run.TaskCommand;
import qbash.cli.run.UsageCommand;
import qbash.cli.server.ServerCommand;
import qbash.cli.stack.DownCommand;
import qbash.cli.stack.LogsCommand;
import qbash.cli.stack.RotateKeyCommand;
import qbash.cli.stack.StatusCommand;
import qbash.cli.stack.UpCommand;
import qbash.contracts.Release;
import qbash.contracts.error.QbashException;
import qbash.deploy.Build;
import qbash.deploy.StackException;

/** The command line. Results go to standard output, and everything else to standard error. */
@Command(
        name = "qbash",
        description = "Python tasks, connector accounts and memory folders behind one MCP address.",
        footer =
                "%nCommands act on QBASH_URL with the platform key in QBASH_TOKEN, or else where you have used `login`, or else on the local installation as its first administrator.",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Qbash.Version.class,
        subcommands = {
            LoginCommand.class,
            LogoutCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            PrunedCommand.class,
            RunCommand.class,
            TaskCommand.class,
            AgentCommand.class,
            ServerCommand.class,
            FolderCommand.class,
            GraphCommand.class,
            GuardrailCommand.class,
            AppCommand.class,
            FileCommand.class,
            SecretCommand.class,
            AccountCommand.class,
            ToolsCommand.class,
            ApprovalCommand.class,
            TokenCommand.class,
            InboxCommand.class,
            UsageCommand.class,
            MemberCommand.class,
            AuditCommand.class,
            OperatorCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Qbash {
    /** These need a checkout or the whole release archive. */
    private static final List<Class<?>> LOCAL_COMMANDS = List.of(
            UpCommand.class,
            DownCommand.class,
            StatusCommand.class,
            LogsCommand.class,
            RotateKeyCommand.class,
            ImagesCommand.class,
            BuildCommand.class,
            DevCommand.class,
            LintCommand.class,
            TestCommand.class,
            TestImagesCommand.class,
            TestClusterCommand.class,
            TestIsolatedCommand.class,
            BenchCommand.class,
            FaultsCommand.class,
            FormatCommand.class,
            PackageCommand.class);

    private Qbash() {}

    public static CommandLine commands() {
        CommandLine commands = new CommandLine(new Qbash());
        if (Build.isPresent()) {
            LOCAL_COMMANDS.forEach(commands::addSubcommand);
        }
        return commands;
    }

    public static void main(String[] arguments) {
        int status = commands()
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Qbash::report)
                .execute(arguments);
        if (status == 0 && System.out.checkError()) {
            System.err.println("qbash: The output could not be written in full.");
            status = 1;
        }
        System.exit(status);
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        String message = switch (failure) {
            case CommandException _, StackException _, QbashException _ -> failure.getMessage();
            case UncheckedIOException unchecked -> String.valueOf(unchecked.getCause());
            case IOException _ -> failure.toString();
            default -> throw failure;
        };
        System.err.println("qbash: " + TerminalText.lines(String.valueOf(message)));
        return 1;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"qbash " + Release.VERSION};
        }
    }
}
