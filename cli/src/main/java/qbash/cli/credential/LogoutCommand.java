package qbash.cli.credential;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.cli.CommandException;
import qbash.cli.api.SavedLogin;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

@Command(
        name = "logout",
        description = "Revoke the key that `login` got, and forget it. Tokens that you made with it stay.")
public final class LogoutCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        SavedLogin login = SavedLogin.read().orElseThrow(() -> new CommandException("You are not signed in."));
        SavedLogin.delete();
        try {
            login.connect().send("POST", "/tokens/revoke?keep_descendants=true", Map.of("token", login.key()));
        } catch (QbashException failure) {
            if (failure.code() != ErrorCode.UNAUTHENTICATED) {
                throw new CommandException("The key is forgotten, but not revoked. %s Revoke it at %s/account."
                        .formatted(failure.getMessage(), login.url()));
            }
        }
        System.out.println("Signed out of " + login.url() + ".");
        return 0;
    }
}
