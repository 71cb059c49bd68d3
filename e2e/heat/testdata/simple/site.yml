- hosts: all
  tasks: []
