echo "This is logged."
export route=$PWD
