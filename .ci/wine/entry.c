/* Apart from runtime.c, since a DLL has no `main`. Rust asks Windows for its arguments. */
int main(int count, char **arguments);
void exit(int status), run_constructors(void);

void mainCRTStartup(void) {
    run_constructors();
    exit(main(0, 0));
}
