package qbash.contracts.guardrail;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds keys by their vendors' prefixes, and other credentials by the name before them. It reads a text once. */
final class CredentialFinder implements Finder {
    private static final String KIND = "secret";
    private static final int MIN_KEY_LENGTH = 16;
    private static final int MAX_NAME_LENGTH = 24;

    /** The keys that begin with a word too short to be tried for its length. */
    private static final List<String> SHORT_STARTS = List.of("SG.", "ya29.", "-----BEGIN ");

    private static final Pattern KEY = Pattern.compile(
            String.join(
                    "|",
                    "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
                    "(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|npm|hf|qb[a-z]|shp(?:at|ss)|dop_v1|lin_api)_(?=[\\w-]*?[A-Z\\d])[\\w-]{20,}+",
                    "(?:glpat|xox[abeprs]|xapp|sk|GOCSPX|pypi)-(?=[\\w-]*?[A-Z\\d])[\\w-]{20,}+",
                    "AIza[\\w-]{35}",
                    "ya29\\.[\\w.-]{20,}+",
                    "SG\\.[\\w-]{22}\\.[\\w-]{43}",
                    "eyJ[\\w-]++\\.eyJ[\\w-]++\\.[\\w-]++",
                    "-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[A-Za-z0-9+/=\\s\\\\]*+(?:-----END [A-Z ]{1,40}-----)?"));

    /** Not a token for the next page, nor for a server's guide. */
    private static final Pattern NAME = Pattern.compile(
            "(?i)(?:passw(?:or)?d|secret|authorization|(?:api|access|private|secret)[_ -]?key|(?:access|auth|refresh|api|bot|session)[_ -]?token)[\"' ]{0,2}$");

    /** It has a letter and a digit. A placeholder of ours, or a reference such as {@code $secret.KEY}, is none. */
    private static final Pattern VALUE = Pattern.compile(
            "[ \"']{0,3}+(?:Bearer |Basic |[Tt]oken )?+(?!qbashsecret|[$<\\[{])((?=[^\\s\"'&,;]{0,200}?\\d)(?=[^\\s\"'&,;]{0,200}?[A-Za-z])[^\\s\"'&,;]{8,}+)");

    private static final Pattern PASSWORD_IN_URL =
            Pattern.compile("//[^\\s:/@]{0,100}+:(?!qbashsecret|[$<\\[{])([^\\s/@]{3,200}+)@");

    @Override
    public void find(String text, Consumer<Finding> found) {
        for (int at = 0; at < text.length(); ) {
            int end = at;
            while (end < text.length() && isKeyCharacter(text.charAt(end))) {
                end++;
            }
            Finding finding = end > at ? key(text, at, end) : named(text, at);
            if (finding != null) {
                found.accept(finding);
            }
            at = finding == null ? Math.max(end, at + 1) : finding.end();
        }
    }

    @Override
    public Optional<String> kindOfField(String name, String value) {
        return mayEndName(name, name.length())
                        && NAME.matcher(name).find()
                        && VALUE.matcher(value).matches()
                ? Optional.of(KIND)
                : Optional.empty();
    }

    private static @Nullable Finding key(String text, int start, int end) {
        char first = text.charAt(start);
        if (end - start < MIN_KEY_LENGTH
                && !((first == 'S' || first == 'y' || first == '-')
                        && SHORT_STARTS.stream().anyMatch(prefix -> text.startsWith(prefix, start)))) {
            return null;
        }
        Matcher key = KEY.matcher(text).region(start, text.length());
        return key.lookingAt() ? new Finding(start, key.end(), KIND) : null;
    }

    /** The value after a colon or an equals sign. */
    private static @Nullable Finding named(String text, int at) {
        if (text.charAt(at) != ':' && text.charAt(at) != '=') {
            return null;
        }
        boolean url = text.startsWith("://", at);
        if (!url
                && !(mayEndName(text, at)
                        && NAME.matcher(text)
                                .region(Math.max(0, at - MAX_NAME_LENGTH), at)
                                .find())) {
            return null;
        }
        Matcher value = (url ? PASSWORD_IN_URL : VALUE).matcher(text).region(at + 1, text.length());
        return value.lookingAt() ? new Finding(value.start(1), value.end(1), KIND) : null;
    }

    /** Most names are told from a credential's by their last two letters, which saves the pattern's time. */
    private static boolean mayEndName(String text, int end) {
        int last = end;
        while (last > Math.max(0, end - 2) && !Character.isLetter(text.charAt(last - 1))) {
            last--;
        }
        return last >= 2
                && "rd wd et on ey en".contains(text.substring(last - 2, last).toLowerCase(Locale.ROOT));
    }

    private static boolean isKeyCharacter(char character) {
        return character < 128 && (Character.isLetterOrDigit(character) || character == '_' || character == '-');
    }
}
