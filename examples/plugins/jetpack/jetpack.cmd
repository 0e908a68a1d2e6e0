@node "%~dp0jetpack.mjs"
