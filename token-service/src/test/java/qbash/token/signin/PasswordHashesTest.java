package qbash.token.signin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PasswordHashesTest {
    /** From the tests of Argon2's reference implementation, which is CC0. */
    @Test
    void itIsArgon2id() {
        String recipe = "$argon2id$v=19$m=65536,t=2,p=1$c29tZXNhbHQ$";

        assertThat(PasswordHashes.hash("password", recipe))
                .isEqualTo(recipe + "CTFhFdXPJO1aFaMaO6Mm5c8y7cJHAph8ArZWb2GRPPc");
    }

    @Test
    void anAccentCountsTheSameHoweverItIsTypedAndEachRecipeHasItsOwnSalt() {
        String hash = PasswordHashes.hash("caf\u00e9", PasswordHashes.newRecipe());

        assertThat(PasswordHashes.hash("cafe\u0301", PasswordHashes.recipeOf(hash)))
                .isEqualTo(hash);
        assertThat(PasswordHashes.hash("caf\u00e9", PasswordHashes.newRecipe())).isNotEqualTo(hash);
    }
}
