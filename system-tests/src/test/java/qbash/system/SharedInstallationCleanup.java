package qbash.system;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Removes the shared installation after the last test. JUnit finds this as a service. */
public final class SharedInstallationCleanup implements LauncherSessionListener {
    @Override
    public void launcherSessionClosed(LauncherSession session) {
        Installation.removeShared();
    }
}
