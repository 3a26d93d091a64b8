# shellcheck shell=bash
# Bash completion for karat. It asks the program, so it knows every command, option and op.

_karat_words() {
    local karat=$1 command=${COMP_WORDS[1]} current=$2 previous=$3
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        "$karat" --help | sed -n '/^commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
        echo --help --version
    elif [[ $previous == --backend ]]; then
        echo host portable cortex-m4 cortex-m7 oracle
    elif [[ $previous == --target ]]; then
        echo cortex-m4 cortex-m7 portable
    elif [[ $previous == --profile ]]; then
        echo tflite-micro
    elif [[ $previous == --adapter ]]; then
        echo cmsis-nn
    elif [[ $previous == --max-isa ]]; then
        echo portable neon avx2 avx512 avx512vnni
    elif [[ $previous == --dtype ]]; then
        echo float32 float16 bfloat16 int8 uint8 int16 int32 int64 bool bit
    elif [[ $current == -* ]]; then
        "$karat" "$command" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u
    elif [[ $previous != -* && ($command == gen || $COMP_CWORD:$command =~ ^2:(run|ops)$) ]]; then
        "$karat" ops | sed -n 's/^ *\([a-z][a-z0-9_]*\)  .*/\1/p'
        [[ $command != gen ]] || echo all
    fi
}

_karat() {
    mapfile -t COMPREPLY < <(compgen -W "$(_karat_words "$@" 2>/dev/null)" -- "$2")
}

# Where no word fits, file names do.
complete -o default -F _karat karat
